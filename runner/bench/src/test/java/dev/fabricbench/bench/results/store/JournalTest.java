package dev.fabricbench.bench.results.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.RunSchema;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    @TempDir
    Path folder;

    @Property(tries = 60, seed = "12")
    void aCutAtAnyByteLosesOnlyTheLineThatItTears(
            @ForAll @DoubleRange(min = 0, max = 1) double share, @ForAll @StringLength(max = 20) String name)
            throws IOException {
        Path scratch = Files.createTempDirectory("journal");
        try {
            Run whole = new MadeUpRun(scratch)
                    .step("a\n" + name)
                    .bandwidths("rdma", 1, 2, 3, 4)
                    .finish();
            List<Launch> launches = List.copyOf(whole.launches());
            byte[] bytes = Files.readAllBytes(journal(scratch));
            int cut = (int) (share * bytes.length);
            Files.write(journal(scratch), Arrays.copyOf(bytes, cut));
            int kept = (int) IntStream.range(0, Math.min(cut + 1, bytes.length))
                    .filter(place -> bytes[place] == '\n')
                    .count();

            assertThat(RunFile.read(scratch).launches()).isEqualTo(launches.subList(0, kept));
            assertThat(RunFile.read(scratch).complete()).isEqualTo(kept == 4);

            Recorder resumed = Recorder.resume(scratch, whole.invocation());
            resumed.begin(whole.steps().get(0));
            resumed.record(launches.subList(kept, 4));
            assertThat(resumed.finish(true).orElseThrow().measurements()).isEqualTo(whole.measurements());
            assertThat(RunFile.read(scratch).launches()).isEqualTo(launches);
        } finally {
            Stream.of(scratch.toFile().listFiles()).forEach(file -> file.delete());
            Files.delete(scratch);
        }
    }

    @Test
    void aJournalThatAnEditorSavedReadsTheSame() throws IOException {
        List<Launch> launches = List.copyOf(measured().launches());
        String text = Files.readString(journal(folder));

        for (String saved : List.of(
                "\ufeff" + text,
                text.replace("\n", "\r\n"),
                text.strip(),
                "\n" + text.replace("\n", "\n \n"),
                text + "\0\0\0\0")) {
            Files.writeString(journal(folder), saved);
            assertThat(RunFile.read(folder).launches()).isEqualTo(launches);
        }
    }

    @Test
    void aLastLineWithoutItsNewlineIsNotJoinedToTheNext() throws IOException {
        Run run = measured();
        Launch first = run.launches().get(0);
        Files.writeString(journal(folder), Files.readString(journal(folder)).strip());

        Recorder resumed = Recorder.resume(folder, run.invocation());
        resumed.begin(run.steps().get(0));
        resumed.record(first);

        assertThat(RunSchema.checked(folder).launches()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"slot\": 3", "null", "{}", "[1]"})
    void aBrokenLineInTheMiddleIsNamed(String line) throws IOException {
        measured();
        List<String> lines = new ArrayList<>(Files.readAllLines(journal(folder)));
        lines.add(1, line);
        Files.write(journal(folder), lines);

        assertThatThrownBy(() -> RunFile.read(folder))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("launches.jsonl:2: not a launch");
    }

    @Test
    void linesLongerThanABlockAreRead() {
        Finding huge = Finding.warning("huge", "x".repeat(3 << 20), "");
        new MadeUpRun(folder)
                .step("Large")
                .bandwidths("rdma", 1)
                .launch("rdma", MadeUpRun.PAIR, Proof.PROVEN, List.of(), huge)
                .launch("rdma", MadeUpRun.PAIR, Proof.PROVEN, List.of(), huge)
                .finish();

        assertThat(RunFile.read(folder).launches())
                .map(launch -> launch.findings().size())
                .containsExactly(0, 1, 1);
    }

    @Test
    void runJsonAloneIsComparedButNotResumed() throws IOException {
        Run run = measured();
        Files.delete(journal(folder));

        assertThat(RunFile.read(folder).measurements()).isEqualTo(run.measurements());
        assertThatThrownBy(() -> Recorder.resume(folder, run.invocation()))
                .hasMessageContaining("launches.jsonl is missing");
    }

    @Test
    void anyMetricAndAnyParametersAreKept() {
        Metric steps = new Metric("throughput", new Unit("steps/s"), Metric.Better.HIGHER);
        new MadeUpRun(folder)
                .step("Solver")
                .with(Map.of("UCX_RNDV_THRESH", "8192"))
                .launch("rdma", MadeUpRun.PAIR, Proof.PROVEN, List.of(MadeUpRun.sample("solve", null, steps, 12.5)))
                .finish();

        Run run = RunSchema.checked(folder);
        assertThat(run.launches().get(0).samples().get(0).metric()).isEqualTo(steps);
        assertThat(run.measurements()).singleElement().satisfies(measurement -> {
            assertThat(measurement.parameters()).containsExactly(entry("UCX_RNDV_THRESH", "8192"));
            assertThat(measurement.scale().format(measurement.median())).isEqualTo("12.5 steps/s");
        });
    }

    @Test
    void aJournalOnOneLineIsRefusedAndNotTakenForATornLine() throws IOException {
        Run run = measured();
        String text = Files.readString(journal(folder)).strip();

        for (String saved : List.of(text.replace('\n', '\r'), "[" + text.replace('\n', ',') + "]")) {
            Files.writeString(journal(folder), saved);

            assertThatThrownBy(() -> Recorder.resume(folder, run.invocation()))
                    .hasMessageContaining("launches.jsonl:1: not a launch");
        }
    }

    @Test
    void aJournalThatIsShorterThanRunJsonSaysIsPointedOut() throws IOException {
        measured();
        Files.write(journal(folder), Files.readAllLines(journal(folder)).subList(0, 2));

        assertThat(RunFile.read(folder).findings())
                .anyMatch(finding -> finding.message().startsWith("launches.jsonl has only 2 of the 3 launches"));
    }

    @Property(tries = 300, seed = "12")
    void aWrongByteInEitherFileIsReadOrRefusedAndNeverACrash(@ForAll boolean inJournal, @ForAll long seed)
            throws IOException {
        Path scratch = Files.createTempDirectory("journal");
        try {
            new MadeUpRun(scratch)
                    .nodes("a", "6.8")
                    .step("Large", "path: rdma, metric: bandwidth, at_least: 1 Gb/s")
                    .bandwidths("rdma", 383, 384)
                    .bandwidths("tcp", 31)
                    .finish();
            Path file = inJournal ? journal(scratch) : scratch.resolve(RunFile.NAME);
            byte[] bytes = Files.readAllBytes(file);
            Random random = new Random(seed);
            String wrong = "09-ex\"{}[],\n\0";
            bytes[random.nextInt(bytes.length)] = (byte) wrong.charAt(random.nextInt(wrong.length()));
            Files.write(file, bytes);

            assertThat(catchThrowable(() -> Reports.write(scratch, RunFile.read(scratch))))
                    .satisfiesAnyOf(
                            error -> assertThat(error).isNull(),
                            error -> assertThat(error).isInstanceOf(ProblemException.class));
        } finally {
            Stream.of(scratch.toFile().listFiles()).forEach(file -> file.delete());
            Files.delete(scratch);
        }
    }

    @Test
    void theSchemasRefuseWhatIsWrongAndNameEveryField() throws IOException {
        Run run = measured();
        JsonNode schema =
                Json.MAPPER.readTree(RunSchema.FOLDER.resolve("run.schema.json").toFile());
        assertDescribed(Json.MAPPER.valueToTree(run), schema, schema);
        assertDescribed(Json.MAPPER.valueToTree(run.launches().get(0)), schema.at("/$defs/launch"), schema);

        for (Path file : List.of(journal(folder), folder.resolve("run.json"))) {
            String text = Files.readString(file);
            Files.writeString(file, text.replace("\"proven\"", "\"likely\""));
            assertThat(RunSchema.violations(folder)).isNotEmpty().allMatch(violation -> violation.contains("proof"));
            Files.writeString(file, text);
        }
    }

    private static void assertDescribed(JsonNode value, JsonNode schema, JsonNode root) {
        if (schema.has("$ref")) {
            assertDescribed(value, root.at(schema.get("$ref").asText().substring(1)), root);
        } else if (schema.has("anyOf") && !value.isNull()) {
            assertDescribed(value, schema.at("/anyOf/0"), root);
        } else if (schema.has("items")) {
            value.forEach(item -> assertDescribed(item, schema.get("items"), root));
        } else if (schema.has("properties")) {
            assertThat(value.fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrderElementsOf(
                            () -> schema.get("properties").fieldNames());
            value.properties()
                    .forEach(field -> assertDescribed(
                            field.getValue(), schema.get("properties").get(field.getKey()), root));
        }
    }

    private Run measured() {
        return new MadeUpRun(folder)
                .nodes("a", "6.8")
                .step("Large", "path: rdma, metric: bandwidth, at_least: 1 Gb/s")
                .bandwidths("rdma", 383, 384)
                .bandwidths("tcp", 31)
                .finish();
    }

    private static Path journal(Path folder) {
        return folder.resolve("launches.jsonl");
    }
}
