package dev.fabricbench.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateTest {
    @ParameterizedTest
    @CsvSource({
        "update:failed, true",
        "destroy:failed refresh:succeeded update:failed update:failed, true",
        "update:failed destroy:succeeded update:succeeded, true",
        "update:failed update:succeeded, false",
        "update:in-progress update:failed, false",
        "update:failed resource-import:succeeded, false",
        "refresh:succeeded, false"
    })
    void aStackNeverCameUpIfAllDeploymentsSinceItWasEmptyFailed(String newestFirst, boolean expected) {
        List<Update> history = Stream.of(newestFirst.split(" "))
                .map(entry -> entry.split(":"))
                .map(entry -> new Update(entry[0], entry[1], "", ""))
                .toList();

        List<Update> deployments = Update.sinceEmpty(history);

        assertThat(!deployments.isEmpty() && deployments.stream().allMatch(Update::isFailedDeployment))
                .isEqualTo(expected);
    }
}
