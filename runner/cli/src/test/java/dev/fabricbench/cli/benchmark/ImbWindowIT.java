package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real Uniband and Biband, whose repetitions are each a window of messages. */
class ImbWindowIT extends SharedLab {
    private static final long WINDOW_BYTES = 64 * 4096;

    @BeforeAll
    static void startLab() {
        lab = TestLab.start(2);
    }

    @ParameterizedTest
    @CsvSource({"uniband, 1", "biband, 2"})
    void smallMessagesAreProven(String benchmark, int senders) throws IOException {
        Programs.conda("impi", "IMB-MPI1");

        run.step("tool: imb, args: " + benchmark + " -msglog 12:12 -iter 10 -zero_size off, launches: 1, paths: tcp")
                .run()
                .assertSuccess();

        assertThat(run.onlyLaunch().evidence().proof()).isEqualTo(Proof.PROVEN);
        assertThat(run.onlyLaunch().evidence().payload()).isEqualTo(senders * 10 * WINDOW_BYTES);
    }
}
