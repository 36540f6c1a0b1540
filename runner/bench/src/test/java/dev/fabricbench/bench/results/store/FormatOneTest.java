package dev.fabricbench.bench.results.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.FormatOneRuns;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.LaunchTally;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.RunSchema;
import dev.fabricbench.bench.results.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatOneTest {
    private static final Invocation LATER = new Invocation("again", "", "", Instant.parse("2027-02-01T00:00:00Z"));

    @TempDir
    Path parent;

    @ParameterizedTest
    @CsvSource({"plain, ACCEPT, 6", "sweep, REJECT, 18", "cut, UNJUDGED, 8"})
    void opensWithAllThatItHeld(String name, Verdict verdict, int launches) throws IOException {
        Path folder = FormatOneRuns.copy(name, parent);
        Run run = RunFile.read(folder);

        assertThat(run.verdict()).isEqualTo(verdict);
        assertThat(run.launches()).hasSize(launches);
        assertThat(run.id()).isEqualTo(RunFile.read(folder).id()).startsWith("20261231T");
        ObjectNode migrated = Json.MAPPER.valueToTree(run);
        migrated.put("format", 1).set("launches", Json.MAPPER.valueToTree(run.launches()));
        assertHoldsAllOf(
                migrated, Json.MAPPER.readTree(folder.resolve("run.json").toFile()), "");
        assertThat(folder.toFile().list()).containsExactly("run.json");
    }

    @Test
    void aResumeMovesTheLaunchesToAJournalAndComesToTheSameFigures() throws IOException {
        Path folder = FormatOneRuns.copy("plain", parent);
        Run old = RunFile.read(folder);

        Recorder recorder = Recorder.resume(folder, LATER);
        assertThat(recorder.launches(recorder.begin(old.steps().get(0)))).isEqualTo(old.launches());
        recorder.finish(true);

        Run run = RunSchema.checked(folder);
        assertThat(run.launches()).isEqualTo(old.launches());
        assertThat(run.measurements()).isEqualTo(old.measurements());
        assertThat(run.comparisons()).isEqualTo(old.comparisons());
        assertThat(run.judgements()).isEqualTo(old.judgements());
        assertThat(run.id()).isEqualTo(old.id());
    }

    @Test
    void aRunThatWasCutShortIsFinished() throws IOException {
        Path folder = FormatOneRuns.copy("cut", parent);
        Run old = RunFile.read(folder);
        Launch interrupted = old.launches().get(7);
        Launch good = old.launches().get(0);

        Recorder recorder = Recorder.resume(folder, LATER);
        recorder.begin(old.steps().get(0));
        recorder.record(new Launch(
                interrupted.slot(), "", "raw/again.log", good.ending(), good.evidence(), good.samples(), List.of()));

        Run run = RunSchema.checked(folder);
        assertThat(run.launches()).hasSize(9).startsWith(old.launches().toArray(Launch[]::new));
        assertThat(run.tallies()).extracting(LaunchTally::repeated).containsExactly(1, 0);
    }

    @Test
    void aResumedSweepIsJudgedAnew() throws IOException {
        Path folder = FormatOneRuns.copy("sweep", parent);
        assertThat(RunFile.read(folder).blamed()).containsExactly("node3");

        assertThat(Recorder.resume(folder, LATER).observations())
                .extracting(Finding::code)
                .doesNotContain("node-slow");
    }

    @Test
    void aRefusedResumeLeavesItInFormatOne() throws IOException {
        Path folder = FormatOneRuns.copy("cut", parent);
        byte[] before = Files.readAllBytes(folder.resolve("run.json"));

        Recorder recorder = Recorder.resume(folder, LATER);
        recorder.diagnose(List.of());
        assertThatThrownBy(recorder::requireEveryStep).hasMessageContaining("left out");
        recorder.finish(false);

        assertThat(folder.resolve("run.json")).hasBinaryContent(before);
        assertThat(folder.toFile().list()).containsExactly("run.json");
    }

    private static void assertHoldsAllOf(JsonNode now, JsonNode old, String place) {
        if (old.isObject()) {
            old.properties()
                    .forEach(field ->
                            assertHoldsAllOf(now.path(field.getKey()), field.getValue(), place + "/" + field.getKey()));
        } else if (old.isArray()) {
            assertThat(now.size()).as(place).isEqualTo(old.size());
            IntStream.range(0, old.size())
                    .forEach(index -> assertHoldsAllOf(now.get(index), old.get(index), place + "/" + index));
        } else {
            assertThat(now.toString()).as(place).isEqualTo(old.toString());
        }
    }
}
