package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultCommandsTest {
    private static final Path SAMPLES = Project.ROOT.resolve("runner/bench/src/test/resources/samples/lab");

    @TempDir
    Path folder;

    @Test
    void parsePrintsTheContractsJson() throws IOException {
        JsonNode json =
                Json.MAPPER.readTree(run("parse", "ucx_perftest", SAMPLES.resolve("ucx-1.22-tag_bw.txt"), "--json")
                        .assertSuccess()
                        .stdout());

        assertThat(json.get("complete").asBoolean()).isTrue();
        assertThat(json.get("transports")).hasToString("[\"tcp\"]");
        assertThat(json.get("findings")).isEmpty();
        assertThat(json.get("samples")).anySatisfy(sample -> {
            assertThat(sample.get("unit").asText()).isEqualTo("B/s");
            assertThat(sample.at("/printed/unit").asText()).isEqualTo("MB/s");
            assertThat(sample.get("value").asDouble()
                            / sample.at("/printed/value").asDouble())
                    .isCloseTo(1 << 20, within(1e-3));
        });
    }

    @Test
    void parseShowsTheWholeRowsAndTheCause() {
        assertThat(run("parse", "imb", SAMPLES.resolve("imb-killed-rank.txt"))
                        .assertSuccess()
                        .stdout())
                .containsSubsequence(
                        "4.91 us",
                        "FAIL node2: A rank was killed",
                        "[rank-killed]",
                        "KILLED BY SIGNAL: 9",
                        "incomplete");
    }

    @Test
    void parseRecognisesTheToolAndShowsEachRun() throws IOException {
        Path both = Files.writeString(
                folder.resolve("both.log"),
                Files.readString(SAMPLES.resolve("imb-allreduce.txt"))
                        + Files.readString(SAMPLES.resolve("imb-killed-rank.txt")));

        assertThat(run("parse", both).assertSuccess().stdout())
                .containsSubsequence(
                        "Run 1 of 2:", "Allreduce", "Run 2 of 2 did not finish.", "4.91 us", "[rank-killed]");
    }

    @Test
    void parseSaysWhetherAJobFellBack() throws IOException {
        Path log = Files.writeString(folder.resolve("train.log"), """
                [rank0]: alder:40:61 [0] NCCL INFO NET/IB : No device found.
                [rank0]: alder:40:61 [0] NCCL INFO Channel 00/0 : 0[0] -> 8[0] [send] via NET/Socket/0
                epoch 1: loss 0.5
                """);
        Path silent = Files.writeString(folder.resolve("silent.log"), "epoch 1: loss 0.5\n");

        assertThat(run("parse", log).assertSuccess().stdout())
                .contains("over TCP (Socket), and not over RDMA", "[nccl-socket-fallback]")
                .doesNotContain("failure-unknown");
        assertThat(run("parse", silent).assertSuccess().stdout())
                .contains("NCCL_DEBUG=INFO", "no failure that we know");
    }

    @Test
    void parseRefusesWhatItCannotRead() throws IOException {
        Path huge = folder.resolve("huge.log");
        Files.write(huge, new byte[(64 << 20) + 1]);

        assertThat(run("parse", "imbb", SAMPLES.resolve("imb-one-rank.txt"))
                        .assertExit(1)
                        .stderr())
                .contains("Did you mean 'imb'?");
        assertThat(run("parse", Files.createFile(folder.resolve("empty.log")))
                        .assertExit(1)
                        .stderr())
                .contains("is empty");
        assertThat(run("parse", Files.writeString(folder.resolve("wide.log"), "NCCL WARN", UTF_16))
                        .assertExit(1)
                        .stderr())
                .contains("Save it as UTF-8");
        assertThat(run("parse", "imb", folder).assertExit(1).stderr()).startsWith("error: cannot read");
        assertThat(run("parse", "imb", huge).assertExit(1).stderr()).contains("larger than 64 MiB");
    }

    @Test
    void reportNeedsOnlyTheContractsFields() throws IOException {
        Files.writeString(
                folder.resolve("run.json"), """
                {"format": 1, "complete": true, "verdict": "unjudged", "findings": [],
                 "measurements": [%s, %s],
                 "comparisons": [{"step": "Large", "tool": "imb", "benchmark": "PingPong", "bytes": 8, "metric": "bandwidth",
                   "variant": null, "path": "rdma", "baseline": "tcp", "speedup": 12, "low": 11.2, "high": 12.3}]}
                """.formatted(measurement("rdma", "48e9"), measurement("tcp", "4e9")));

        assertThat(run("report", folder).assertSuccess().stdout())
                .contains("rdma moved data 12.0x as fast as tcp (95% interval 11.2 to 12.3)");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "run.json", "report.html", "summary.md", "results.csv", "junit.xml", "metrics.prom");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "{\"format\": 1, \"complete\": tr",
                "{\"format\": 2}",
                "{\"format\": 1}",
                "{\"format\": 1, \"verdict\": \"accept\", \"steps\": [{\"tool\": \"imb\"}]}",
                "{\"format\": 1, \"verdict\": \"accept\", \"measurements\": [{}]}",
                "{\"format\": 1, \"verdict\": \"accept\", \"launches\": [{}]}",
                "{\"format\": 1, \"verdict\": \"accept\", \"findings\": [{}]}"
            })
    void reportRefusesADamagedRunFileByName(String content) throws IOException {
        Files.writeString(folder.resolve("run.json"), content);

        assertThat(run("report", folder).assertExit(1).stderr())
                .startsWith("error: " + folder.resolve("run.json"))
                .hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactly("run.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"median", "path", "proof"})
    void aMeasurementThatLacksAFieldIsRefused(String field) throws IOException {
        String damaged = measurement("rdma", "48e9").replace('"' + field + '"', "\"other\"");
        Files.writeString(
                folder.resolve("run.json"),
                "{\"format\": 1, \"verdict\": \"accept\", \"measurements\": [" + damaged + "]}");

        assertThat(run("report", folder).assertExit(1).stderr()).contains("not a valid run.json", field);
    }

    @Test
    void compareExitsByWhatItFinds() {
        Path old = stored("old", "a", 400);
        Path slow = stored("slow", "a", 320);

        assertThat(run("compare", old, slow).assertExit(10).stdout())
                .contains("-20.0%", "worse", "320 Gb/s against 400 Gb/s");
        assertThat(run("compare", old, slow, "--tolerance", "25%").assertExit(0).stdout())
                .contains("tolerance of 25%", "No regression");
        assertThat(run("compare", old, stored("moved", "b", 320)).assertExit(11).stdout())
                .contains("at least 3 deployments, not 1");
        assertThat(run("compare", old, slow, "--tolerance", "0.5").assertExit(1).stderr())
                .contains("such as 5%");
        assertThat(run("compare", old, folder).assertExit(1).stderr()).contains("there is no run.json");
    }

    private Path stored(String name, String deployment, double gigabits) {
        new MadeUpRun(folder.resolve(name))
                .nodes(deployment, "6.8")
                .step("Large")
                .bandwidths("rdma", gigabits - 1, gigabits, gigabits + 1)
                .finish();
        return folder.resolve(name);
    }

    private static String measurement(String path, String value) {
        return """
                {"step": "Large", "tool": "imb", "benchmark": "PingPong", "path": "%s", "proof": "proven", "hosts": ["a", "b"],
                 "devices": ["ib0"], "ranks": 2, "bytes": 8, "metric": "bandwidth", "variant": null, "unit": "B/s",
                 "launches": [%s], "median": %s, "low": null, "high": null}""".formatted(path, value, value);
    }

    private static Exec.Result run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Exec.Result(exit, out.toString(), err.toString());
    }
}
