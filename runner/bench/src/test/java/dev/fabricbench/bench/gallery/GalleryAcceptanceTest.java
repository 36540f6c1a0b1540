package dev.fabricbench.bench.gallery;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.repair.NodeLists;
import dev.fabricbench.bench.repair.Standings;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.scripted.Fate;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.bench.scripted.Transfer;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The real sweep, on four scripted hosts that each answer as a machine of the gallery does.
 */
class GalleryAcceptanceTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"qdr-two-ports", "dgx-spark", "roce-bond", "aws-g7e-small", "omni-path"})
    void aMachineThatReachesAnotherRateThanSysfsSays(String name) throws IOException {
        isAcceptedWhenSoundAndRejectedWithOneRailSlow(name);
    }

    @Test
    void podsWithoutCounters() throws IOException {
        isAcceptedWhenSoundAndRejectedWithOneRailSlow("pod");
    }

    @Test
    void podsThatFallBackToTcpAreNotAcceptedAndTheVerdictSaysWhy() throws IOException {
        Run run = sweep("pod", "fallen-back", transfer -> Fate.runsAt(392).over("eth0"));

        assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(run.findings())
                .filteredOn(finding -> finding.code().equals("pairs-unproven"))
                .flatExtracting(Finding::lines)
                .singleElement(STRING)
                .contains("has no counters, and other devices carried enough");
        assertThat(new Standings(NodeLists.NONE).endSweep(List.of("node1", "node2", "node3", "node4"), run.findings()))
                .as("the good nodes")
                .isEmpty();
    }

    @Test
    void verbsOnOmniPathAreHeldOnlyAgainstEachOtherAndTheVerdictSaysSo() throws IOException {
        assertThat(sweep("omni-path", "even", transfer -> Fate.runsAt(30)).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.fix()).contains("sweep_tool=imb"));
    }

    @Tag("full")
    @ParameterizedTest
    @MethodSource("dev.fabricbench.bench.gallery.GalleryTest#withRails")
    void everyMachine(String name) throws IOException {
        isAcceptedWhenSoundAndRejectedWithOneRailSlow(name);
    }

    private void isAcceptedWhenSoundAndRejectedWithOneRailSlow(String name) throws IOException {
        Machine.Reading right = Machine.named(name).reading();
        List<String> rails = Braces.expand(right.rails());
        String last = rails.get(rails.size() - 1);
        double sound =
                Quantity.parse(requireNonNull(right.reaches())).orElseThrow().value() * 8 / 1e9;

        Run healthy = sweep(name, "healthy", transfer -> Fate.runsAt(sound));
        Run degraded = sweep(
                name,
                "degraded",
                transfer -> Fate.runsAt(
                        transfer.hosts().contains("node3") && transfer.device().equals(last.replaceFirst(":1$", ""))
                                ? sound / 2
                                : sound));

        assertThat(healthy.verdict()).as("%s", healthy.findings()).isEqualTo(Verdict.ACCEPT);
        assertThat(healthy.launches().stream()
                        .flatMap(launch -> launch.slot().devices().stream())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(rails);
        assertThat(degraded.verdict()).isEqualTo(Verdict.REJECT);
        assertThat(degraded.findings())
                .filteredOn(Finding::isError)
                .extracting(Words::place)
                .containsExactly("node3 " + last);
    }

    private Run sweep(String machine, String run, Function<Transfer, Fate> script) throws IOException {
        boolean counted =
                Machine.named(machine).adapters().stream().noneMatch(like -> Boolean.FALSE.equals(like.counters()));
        Capture capture = Gallery.capture(machine);
        ScriptedCluster cluster = new ScriptedCluster(4, 0).script(script);
        for (String host : cluster.names()) {
            cluster.host(host).hardware(Gallery.hardware(capture));
            capture.hosts().get(0).variables().forEach(cluster.host(host)::variable);
            if (!counted) {
                cluster.host(host).hideCounters();
            }
        }
        StepRequest request = new RequestBuilder(Tools.named("ucx_perftest"), "-t tag_bw -s 8388608 -n 1000 -w 20")
                .named("All pairs")
                .onFastestPath()
                .sweeping(Pairing.ALL)
                .seed(1)
                .build();
        Cancellation cancellation = new Cancellation();
        Recorder recorder = new Recorder(
                folder.resolve(run),
                new Invocation("acceptance", "fabricbench acceptance", "fabricbench 0.1.0", Instant.EPOCH));
        new StepRunner(
                        Benchmark.prepare(request, cluster.remotes(), cancellation),
                        recorder,
                        cluster.listener(),
                        ScriptedCluster.TIMEOUTS,
                        cancellation)
                .run();
        return recorder.finish(true).orElseThrow();
    }
}
