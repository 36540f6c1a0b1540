package dev.fabricbench.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest {
    private final StringWriter err = new StringWriter();
    private final PrintWriter out = new PrintWriter(new StringWriter());
    private final Terminal screen = new Terminal(out, new PrintWriter(err), Optional.empty(), Map.of());
    private final List<String> cleaned = new ArrayList<>();

    @Test
    void cleansUpLastFirstThoughTheWorkAndACleanUpFail() {
        ExitCode code = Lifecycle.run(screen, life -> {
            life.defer(() -> cleaned.add("first"));
            life.defer(() -> {
                throw ProblemException.failed("no space left");
            });
            life.defer(() -> cleaned.add("last"));
            throw ProblemException.invalid(null, "bad include");
        });

        assertThat(cleaned).containsExactly("last", "first");
        assertThat(err).hasToString("error: bad include\nerror: no space left\n");
        assertThat(code).isEqualTo(ExitCode.INVALID_PLAYBOOK);
    }

    @Test
    void cleansUpAfterABug() {
        ExitCode code = Lifecycle.run(screen, life -> {
            life.defer(() -> cleaned.add("lab"));
            throw new IllegalStateException("impossible");
        });

        assertThat(cleaned).containsExactly("lab");
        assertThat(err.toString())
                .containsSubsequence("internal error", "IllegalStateException: impossible", "at dev.fabricbench");
        assertThat(code.number()).isEqualTo(1);
    }

    @Test
    void noBugHidesAFailedDestroy() {
        ExitCode code = Lifecycle.run(screen, life -> {
            life.defer(() -> {
                throw new IllegalStateException("after the destroy");
            });
            life.defer(() -> life.note(ExitCode.DESTROY_FAILED));
            life.defer(() -> {
                throw new OutOfMemoryError("in the report");
            });
            throw new StackOverflowError("in the work");
        });

        assertThat(err.toString()).containsSubsequence("in the work", "in the report", "after the destroy");
        assertThat(code.number()).isEqualTo(12);
    }

    @Test
    void stopsWhenNobodyReadsTheOutput() {
        ExitCode code = Lifecycle.run(screen, life -> {
            out.close();
            screen.line(Colour.PLAIN, "unread");
            life.cancellation().throwIfCancelled();
            cleaned.add("went on");
        });

        assertThat(cleaned).isEmpty();
        assertThat(code.number()).isEqualTo(141);
    }

    @ParameterizedTest
    @CsvSource({
        "INCONCLUSIVE, REJECTED, 10",
        "REJECTED, TASK_FAILED, 2",
        "UNREACHABLE, TASK_FAILED, 4",
        "UNREACHABLE, INTERRUPTED, 130"
    })
    void theGravestExitCodeWins(ExitCode one, ExitCode other, int number) {
        assertThat(one.and(other).number()).isEqualTo(number);
        assertThat(other.and(one).number()).isEqualTo(number);
    }
}
