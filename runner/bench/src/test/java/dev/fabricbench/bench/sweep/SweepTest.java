package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.MadeUpPorts;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a sweep stops launching. */
class SweepTest {
    private static final List<String> HOSTS = Simulation.hosts(6);
    private static final List<Device> PORT = List.of(MadeUpPorts.infiniBand("mlx5_ib0", Optional.empty()));

    private final NetworkPath path = new NetworkPath(
            PathDefinition.of(PathDefinition.Base.RDMA), HOSTS.stream().collect(toMap(host -> host, host -> PORT)));
    private final Sweep sweep = new Sweep(
            List.of(new RailLayout(path, List.of(new Rail(path, HOSTS, Map.of())), List.of())),
            Pairing.ALL,
            new Sweep.Terms(1, true, List.of()),
            List.of());
    private MadeUpRun run;

    @TempDir
    Path folder;

    @BeforeEach
    void begin() {
        run = new MadeUpRun(folder).step("Pairs", "perftest", HOSTS, true);
    }

    @Test
    void anEndThatFailsWithThreePartnersWaitsForItsRetests() {
        Stream.of("n2", "n3").forEach(partner -> fail("n1", partner));
        assertThat(isSpared("n1", "n6", false)).isFalse();

        fail("n1", "n4");
        assertThat(isSpared("n1", "n6", false)).isTrue();
        assertThat(isSpared("n1", "n6", true)).as("a retest").isFalse();
        assertThat(isSpared("n6", "n1", false)).as("the other direction").isFalse();

        succeed("n1", "n5");
        assertThat(isSpared("n1", "n6", false)).isFalse();
    }

    @Test
    void givesUpOnlyIfNothingWorksInThreeRounds() {
        IntStream.range(0, 8).forEach(launch -> fail("n1", "n2"));
        assertThat(sweep.givesUp(launches())).isFalse();

        fail("n3", "n4");
        assertThat(sweep.givesUp(launches())).isTrue();

        succeed("n5", "n6");
        assertThat(sweep.givesUp(launches())).isFalse();
    }

    private boolean isSpared(String sender, String receiver, boolean retest) {
        return sweep.futile(launches()).test(new ScheduledLaunch(path, 1, List.of(sender, receiver), retest));
    }

    private void fail(String sender, String receiver) {
        run.launch("rdma", List.of(sender, receiver), Proof.UNKNOWN, List.of());
    }

    private void succeed(String sender, String receiver) {
        run.launch(
                "rdma",
                List.of(sender, receiver),
                Proof.PROVEN,
                List.of(MadeUpRun.sample("ib_write_bw", MadeUpRun.LARGE, Metric.BANDWIDTH, MadeUpRun.GBIT)));
    }

    private List<Launch> launches() {
        return run.finish().launches();
    }
}
