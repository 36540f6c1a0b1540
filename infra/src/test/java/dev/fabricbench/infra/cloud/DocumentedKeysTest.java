package dev.fabricbench.infra.cloud;

import static org.apache.commons.lang3.StringUtils.substringBetween;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fabricbench.infra.aws.AwsConfig;
import dev.fabricbench.infra.azure.AzureConfig;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.Settings;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DocumentedKeysTest {
    @Test
    void azure() throws IOException {
        assertThat(documentedIn("docs/reference/azure.md")).containsExactlyInAnyOrder(readBy(AzureConfig::read));
    }

    @Test
    void aws() throws IOException {
        assertThat(documentedIn("docs/reference/aws.md")).containsExactlyInAnyOrder(readBy(AwsConfig::read));
    }

    private static List<String> documentedIn(String page) throws IOException {
        return substringBetween(Files.readString(Project.ROOT.resolve(page)), "\n## Keys\n", "\n## ")
                .lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> substringBetween(line, "`"))
                .toList();
    }

    /** A key that resembles no other is answered with the list of all. */
    private static String[] readBy(Consumer<Settings> reader) {
        Settings settings = Settings.of(Configs.with("xxxxxxxx=1"), warning -> {});
        settings.allow("target");
        String refusal = catchThrowable(() -> reader.accept(settings)).getMessage();
        return substringBetween(refusal, "This target reads ", ".\n").split(", ");
    }
}
