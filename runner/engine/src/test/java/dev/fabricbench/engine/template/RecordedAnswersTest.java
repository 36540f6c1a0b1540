package dev.fabricbench.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.template.RecordedCases.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedAnswersTest {
    static Stream<Path> files() {
        return Stream.concat(RecordedCases.ofCore().stream(), RecordedCases.ofExtras().stream());
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesAnsiblesAnswers(Path file, @TempDir Path scratch) throws IOException {
        Answers answers = new Answers(scratch);
        List<String> differences = new ArrayList<>();
        for (Case recorded : RecordedCases.in(file)) {
            String answer = answers.to(recorded.text());
            if (!answer.equals(recorded.answer())) {
                differences.add(recorded.describe(answer));
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }
}
