package dev.fabricbench.bench.results.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    @TempDir
    Path folder;

    @Test
    void runJsonHasTheContractsNamesAndReadsBackTheSame() throws IOException {
        Run run = measured().finish();

        JsonNode json = Json.MAPPER.readTree(folder.resolve("run.json").toFile());
        assertThat(json.at("/verdict").asText()).isEqualTo("unjudged");
        assertThat(json.at("/measurements/0").fieldNames())
                .toIterable()
                .contains(
                        "step",
                        "tool",
                        "benchmark",
                        "path",
                        "proof",
                        "hosts",
                        "devices",
                        "ranks",
                        "bytes",
                        "metric",
                        "variant",
                        "unit",
                        "launches",
                        "median",
                        "low",
                        "high");
        assertThat(json.at("/measurements/0/unit").asText()).isEqualTo("B/s");
        assertThat(json.at("/measurements/0/median").asDouble()).isEqualTo(48e9);
        assertThat(json.at("/comparisons/0/baseline").asText()).isEqualTo("tcp");
        assertThat(json.at("/comparisons/0/speedup").asDouble()).isEqualTo(12);
        assertThat(RunFile.read(folder)).isEqualTo(run);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run.json", "launches.jsonl");
    }

    @Test
    void createsNothingUntilSomethingIsLaunched() {
        assertThat(new MadeUpRun(folder.resolve("run")).step("Large").recorder().finish(true))
                .isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aResumedRunKeepsItsLaunchesAndWritesEachNewOne() {
        Run before = measured().finish(false);
        Recorder resumed = Recorder.resume(folder, before.invocation());

        assertThat(resumed.launches(resumed.begin(before.steps().get(0)))).isEqualTo(before.launches());
        resumed.record(before.launches().get(0));
        assertThat(RunFile.read(folder).launches()).hasSize(before.launches().size() + 1);
    }

    @Test
    void refusesToResumeOnOtherMachines() {
        Run before = measured().finish(false);
        List<HostRecord> replaced = List.of(new HostRecord("node1", "azure", null, null, "another", Map.of()));

        assertThatThrownBy(() -> Recorder.resume(folder, before.invocation()).describe(replaced))
                .hasMessageContaining("node1 is now another machine");
    }

    @Test
    void aSweepIsReadFromItsJournalWhileRunJsonIsBehind() throws IOException {
        MadeUpRun run =
                new MadeUpRun(folder).step("Pairs", "imb", MadeUpRun.PAIR, true).bandwidths("rdma", 380);
        Launch launch = run.finish(false).launches().get(0);
        String before = Files.readString(folder.resolve("run.json"));

        IntStream.range(0, 60).forEach(more -> run.recorder().record(launch));

        assertThat(folder.resolve("run.json")).hasContent(before);
        assertThat(RunFile.read(folder).measurements().get(0).launches()).hasSize(61);
    }

    @Test
    void aRepeatedStepNameGetsANumber() {
        assertThat(measured().step("Large").bandwidths("tcp", 1).finish().steps())
                .extracting(Step::name)
                .containsExactly("Large", "Large (2)");
    }

    private MadeUpRun measured() {
        return new MadeUpRun(folder)
                .nodes("a", "6.8")
                .step("Large")
                .bandwidths("rdma", 383, 384, 385)
                .bandwidths("tcp", 31, 32, 33);
    }
}
