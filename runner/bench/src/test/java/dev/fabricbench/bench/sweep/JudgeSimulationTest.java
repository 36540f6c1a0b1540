package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.scripted.ScriptedHost;
import dev.fabricbench.bench.sweep.RandomCluster.Trouble;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the verdict on random clusters, through the real step. docs/development/simulations.md has the long form's table. */
class JudgeSimulationTest {
    @TempDir
    Path folder;

    private final Share steadyAccepted = new Share("Clusters with a steady fault that were accepted");
    private final Share healthyBlamed = new Share("Runs that blamed a healthy node");
    private final Share healthyAccepted = new Share("Healthy clusters that were accepted");
    private final Share intermittentNamed =
            new Share("Nodes slow half the time that were named, beside two or more good nodes");
    private final Share intermittentAmongFew =
            new Share("The same beside fewer, where it cannot always be told from a link");
    private final Share intermittentAccepted = new Share("Clusters with such a node that were accepted");

    private static final class Share {
        private final String name;
        private final List<RandomCluster> yes = new ArrayList<>();
        private final List<RandomCluster> no = new ArrayList<>();

        Share(String name) {
            this.name = name;
        }

        void count(RandomCluster cluster, boolean holds) {
            (holds ? yes : no).add(cluster);
        }

        double value() {
            return (double) yes.size() / (yes.size() + no.size());
        }

        @Override
        public String toString() {
            List<RandomCluster> exceptions = yes.size() < no.size() ? yes : no;
            return String.format(
                            Locale.ROOT,
                            "| %s | %d of %d | %.1f%% |",
                            name,
                            yes.size(),
                            yes.size() + no.size(),
                            100 * value())
                    + exceptions.stream()
                            .limit(8)
                            .map(cluster -> "\n    " + cluster)
                            .collect(joining());
        }
    }

    @Test
    void holdsOnAHundredSmallClusters() {
        measure(100, 12);
    }

    @Test
    @Tag("full")
    void holdsOnAThousandClustersOfUpTo256Nodes() {
        measure(1000, 256);
        Stream.of(
                        steadyAccepted,
                        healthyBlamed,
                        healthyAccepted,
                        intermittentNamed,
                        intermittentAmongFew,
                        intermittentAccepted)
                .forEach(System.out::println);
    }

    private void measure(int clusters, int mostNodes) {
        IntStream.range(0, clusters).parallel().forEach(seed -> {
            RandomCluster cluster =
                    new RandomCluster(seed, mostNodes, new FabricModel(seed), EnumSet.allOf(Trouble.class));
            Path results = folder.resolve("run" + seed);
            sweep(cluster, results).ifPresent(run -> count(cluster, run));
            delete(results);
        });
        String table = Stream.of(steadyAccepted, healthyBlamed, healthyAccepted, intermittentNamed)
                .map(Share::toString)
                .collect(joining("\n"));
        assertThat(steadyAccepted.value()).as(table).isZero();
        assertThat(healthyBlamed.value()).as(table).isLessThanOrEqualTo(0.01);
        assertThat(healthyAccepted.value()).as(table).isGreaterThanOrEqualTo(0.95);
        assertThat(intermittentNamed.value()).as(table).isGreaterThanOrEqualTo(0.9);
    }

    /** Empty if the step was refused, as it is when one of two nodes lacks the tool. */
    private static Optional<Run> sweep(RandomCluster cluster, Path results) {
        ScriptedSweep sweep = new ScriptedSweep(cluster.nodes, cluster.rails, cluster.seed, cluster.fabric);
        if (cluster.leafSize > 0) {
            sweep.underLeavesOf(cluster.leafSize);
        }
        Function<Trouble, Optional<ScriptedHost>> host =
                trouble -> cluster.hostWith(trouble).map(name -> sweep.cluster.host("node" + FabricModel.number(name)));
        host.apply(Trouble.LINK_FLAP).ifPresent(node -> sweep.before(2, () -> node.count("mlx5_0", "link_downed", 1)));
        host.apply(Trouble.PORT_ERRORS)
                .ifPresent(node -> sweep.before(1, () -> node.count("mlx5_0", "symbol_error", 500)));
        host.apply(Trouble.NO_TOOL).ifPresent(ScriptedHost::lackTools);
        return cluster.nodes == 2 && cluster.troubles.contains(Trouble.NO_TOOL)
                ? Optional.empty()
                : Optional.of(sweep.run(results, Pairing.USUAL));
    }

    private static void delete(Path results) {
        if (Files.exists(results)) {
            try (Stream<Path> files = Files.walk(results)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private synchronized void count(RandomCluster cluster, Run run) {
        Set<String> blamed = ScriptedSweep.blamed(run);
        healthyBlamed.count(cluster, !cluster.faulty.keySet().containsAll(blamed));
        if (cluster.troubles.isEmpty()) {
            healthyAccepted.count(cluster, run.verdict() == Verdict.ACCEPT);
        }
        if (cluster.hasSteadyFault()) {
            steadyAccepted.count(cluster, run.verdict() == Verdict.ACCEPT);
        }
        cluster.hostWith(Trouble.INTERMITTENT).ifPresent(host -> {
            (cluster.nodes - cluster.faulty.size() >= 2 ? intermittentNamed : intermittentAmongFew)
                    .count(cluster, blamed.contains(host));
            intermittentAccepted.count(cluster, run.verdict() == Verdict.ACCEPT);
        });
    }
}
