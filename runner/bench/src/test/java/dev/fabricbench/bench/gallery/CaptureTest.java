package dev.fabricbench.bench.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.doctor.DoctorResult;
import dev.fabricbench.bench.doctor.facts.HostCapture;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path folder) {
        file = folder.resolve("capture.json");
    }

    @Test
    void aFileGivesTheFindingsOfTheNodes() {
        Capture capture =
                Gallery.withHardware(Gallery.capture("h100-roce"), "class/infiniband/mlx5_5/ports/1/state=1: DOWN");
        capture.write(file);

        assertThat(Capture.read(file).examine()).isEqualTo(capture.examine()).matches(DoctorResult::hasErrors);
    }

    @Test
    void aHostThatWasLostHalfWayIsNamedAndNoOther() {
        Capture whole = Gallery.capture("qdr-two-ports");
        Finding loss = Finding.error("node-unreachable", "The node cannot be reached.", "Look at it.")
                .onHosts(List.of("b"));

        DoctorResult result = new Capture(whole.format(), whole.hosts(), List.of(loss)).examine();

        assertThat(result.unreachable()).containsExactly("b");
        assertThat(result.findings()).filteredOn(Finding::isError).containsExactly(loss);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "[nodes]\nnode1",
                "{\"doctor_capture\": 1, \"hosts\": [{\"name\": \"a\"",
                "{\"doctor_capture\": 1, \"hosts\": [null]}",
                "{\"doctor_capture\": 1, \"hosts\": [{\"name\": \"a\", \"facts\": {\"self\": null}}]}"
            })
    void refusesWhatIsNoCapture(String text) throws IOException {
        Files.writeString(file, text);

        assertThatThrownBy(() -> Capture.read(file))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll("cannot replay " + file, "doctor --capture");
    }

    @Test
    void aFileThatIsCutOrGarbledIsExaminedOrRefused() throws IOException {
        Gallery.capture("roce-bond").write(file);
        String whole = Files.readString(file);
        List<String> junk = List.of("", "\"", "null", "{", "[", "]", "}", ",", "0", "/", "\\", "\u0000", "-", "\n");
        Random random = new Random(15);
        for (int round = 0; round < 400; round++) {
            int from = random.nextInt(whole.length());
            int to = round % 10 == 0 ? whole.length() : Math.min(whole.length(), from + random.nextInt(40));
            Files.writeString(
                    file, whole.substring(0, from) + junk.get(random.nextInt(junk.size())) + whole.substring(to));

            Throwable refusal = catchThrowable(() -> Capture.read(file).examine());

            assertThat(Optional.ofNullable(refusal).stream())
                    .as("round %d", round)
                    .allMatch(ProblemException.class::isInstance);
        }
    }

    /** Users strike out what they do not want to publish. */
    @Test
    void survivesAnyLineBeingRemovedOrChanged() {
        Random random = new Random(14);
        List<String> junk = List.of("", "x", "-1", "0", "99999999999999999999", "0x", "a b c d", "REDACTED");
        for (int round = 0; round < 150; round++) {
            Capture whole =
                    Gallery.capture(List.of("dgx-spark", "roce-bond", "pod").get(round % 3));
            UnaryOperator<Map<String, String>> damage = lines -> {
                Map<String, String> kept = new TreeMap<>(lines);
                kept.keySet().removeIf(key -> random.nextInt(12) == 0);
                kept.replaceAll(
                        (key, value) -> random.nextInt(12) == 0 ? junk.get(random.nextInt(junk.size())) : value);
                return kept;
            };
            List<HostCapture> hosts = whole.hosts().stream()
                    .map(host -> new HostCapture(
                            host.name(),
                            host.variables(),
                            damage.apply(host.hardware()),
                            damage.apply(host.facts()),
                            damage.apply(host.connectivity())))
                    .toList();

            assertThat(new Capture(whole.format(), hosts, List.of()).examine().lines(false))
                    .last()
                    .asString()
                    .endsWith("checks passed.");
        }
    }
}
