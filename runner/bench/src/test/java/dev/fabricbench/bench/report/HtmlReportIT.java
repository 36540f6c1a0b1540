package dev.fabricbench.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportIT {
    @TempDir
    Path folder;

    @Test
    void fitsAPhoneAndADesktopAndKeepsTextAsText() throws IOException {
        Reports.write(folder.resolve("accepted"), ExampleRuns.wireToQuery(folder.resolve("accepted")));
        Reports.write(folder.resolve("sweep"), ExampleRuns.sweep(folder.resolve("sweep"), 128));
        Reports.write(folder.resolve("hostile"), ExampleRuns.hostile(folder.resolve("hostile")));

        JsonNode views = inspect("accepted,sweep,hostile");

        assertThat(views).hasSize(6).allSatisfy(view -> {
            assertThat(view.get("overflow").asInt())
                    .as("pixels of sideways scrolling")
                    .isZero();
            assertThat(view.get("clipped")).isEmpty();
            assertThat(view.get("overlapping")).isEmpty();
            assertThat(view.get("scripts").asInt() + view.get("links").asInt()).isZero();
            assertThat(view.get("verdictTop").asInt()).isLessThan(400);
        });
        assertThat(views.get(0).get("text").asText())
                .containsSubsequence(
                        "Accepted",
                        "rdma moved data",
                        "Wire",
                        "Shuffle",
                        "Query",
                        "PingPong latency by message size",
                        "proven: 8.1 GB on mlx5_ib0",
                        "a-node1",
                        "5.14.0-427",
                        "java -jar runner.jar imb");
        assertThat(views.get(2).get("text").asText())
                .containsSubsequence("Rejected", "gpu-node-42", "between pairs", "gpu-node-42", "Worst pairs");
        assertThat(views.get(4).get("title").asText()).startsWith("Rejected: =1+1 <script>");
        assertThat(views.get(4).get("text").asText())
                .contains("<script>document.title='ran'</script> \"a|b\" [x](y) &amp;", "n\u00e4chste");
        assertThat(Files.size(folder.resolve("sweep/report.html"))).isLessThan(500_000);
    }

    @Test
    void printsOnAFewPages() throws IOException {
        Reports.write(folder, ExampleRuns.wireToQuery(folder));

        Chromium.run(
                folder,
                "--print-to-pdf=" + folder.resolve("report.pdf"),
                folder.resolve("report.html").toUri().toString());

        String pdf = new String(Files.readAllBytes(folder.resolve("report.pdf")), UTF_8);
        assertThat(Pattern.compile("/Type /Page\\b").matcher(pdf).results().count())
                .isBetween(2L, 5L);
    }

    private JsonNode inspect(String runs) throws IOException {
        Path harness = folder.resolve("inspect.html");
        try (InputStream source = getClass().getResourceAsStream("inspect.html")) {
            Files.copy(source, harness);
        }
        String page =
                Chromium.run(folder, "--allow-file-access-from-files", "--dump-dom", harness.toUri() + "#" + runs);
        Matcher found = Pattern.compile("<body>found:([^:]*):").matcher(page);
        assertThat(found.find()).as(page).isTrue();
        return Json.MAPPER.readTree(URLDecoder.decode(found.group(1), UTF_8));
    }
}
