package dev.fabricbench.bench.parse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.tool.SavedOutput;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Output after public bug reports, with model-labelled answers. It is not ours to ship, and may be absent. */
class PublicReportsTest {
    @Test
    void everyReportGetsItsAnswerWithOrWithoutTheToolsName() throws IOException {
        Path folder = Project.fieldSamples().resolveSibling("reports");

        assertThat(Json.MAPPER.readTree(folder.resolve("index.json").toFile()))
                .isNotEmpty()
                .allSatisfy(entry -> {
                    String name = entry.path("file").asText();
                    String text = Files.readString(folder.resolve(name));
                    check(
                            name,
                            entry.path("want"),
                            SavedOutput.of(Tools.named(entry.path("tool").asText()), text)
                                    .parsed());
                    check(
                            name + " without its tool",
                            entry.path("want"),
                            SavedOutput.of(Tools.ALL, text).parsed());
                });
    }

    private static void check(String name, JsonNode want, ParsedOutput parsed) {
        if (want.has("complete")) {
            assertThat(parsed.complete())
                    .as(name)
                    .isEqualTo(want.path("complete").asBoolean());
        }
        want.path("samples")
                .forEach(wanted -> assertThat(parsed.samples())
                        .as(name)
                        .anyMatch(sample ->
                                Math.abs(sample.value() / wanted.path("value").asDouble() - 1) < 1e-9
                                        && sample.unit()
                                                .symbol()
                                                .equals(wanted.path("unit").asText())
                                        && wanted.path("bytes").asText("null").equals(String.valueOf(sample.bytes()))));
        want.path("transports_exclude")
                .forEach(wrong -> assertThat(parsed.log().transports())
                        .as(name)
                        .noneMatch(route -> route.name().equals(wrong.asText())));
        assertThat(parsed.findings()).as(name).hasSize(want.has("advice_any") ? 1 : 0);
        parsed.findings()
                .forEach(finding -> assertThat(want.path("advice_any"))
                        .as("%s: %s", name, finding)
                        .anyMatch(word -> (finding.message() + " " + finding.fix())
                                .toLowerCase(Locale.ROOT)
                                .contains(word.asText())));
    }
}
