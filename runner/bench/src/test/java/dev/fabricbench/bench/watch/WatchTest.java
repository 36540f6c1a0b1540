package dev.fabricbench.bench.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.scripted.ScriptedCluster;
import dev.fabricbench.remote.cancel.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchTest {
    private static final long FAST = 1_000_000_000;
    private static final String STORAGE = "10.9.9.9";

    private final ScriptedCluster cluster = new ScriptedCluster(2, 2);
    private final ScriptedCluster large = new ScriptedCluster(7, 2);

    @Test
    void showsEachRailsRateAndWhatIsWrongWithIt() {
        cluster.stream("node1", "node2", "mlx5_0", 80);
        List<WatchResult> live = new ArrayList<>();

        WatchResult result = new Watcher(new Cancellation()).watch(cluster.remotes(), Duration.ofMillis(1), live::add);

        assertThat(live).hasSize(1);
        assertThat(result.traffic())
                .contains(new Evidence.Traffic("node1", "mlx5_0", Transport.Kind.RDMA, 10 * FAST, 0));
        assertThat(result.findings())
                .extracting(Finding::code, Finding::hosts, Finding::devices)
                .containsExactly(tuple("rail-underused", List.of("node1", "node2"), List.of("mlx5_1")));
        assertThat(cluster.host("node1").channels()).isZero();
    }

    @Test
    void flapsAndErrorsCountOnlyWhileItWatchesAndALostNodeEndsNothing() {
        cluster.host("node1").count("mlx5_0", "link_downed", 7);
        Cancellation cancellation = new Cancellation();
        Watcher watcher = new Watcher(cancellation);
        List<WatchResult> live = new ArrayList<>();

        WatchResult result = watcher.watch(cluster.remotes(), Duration.ofHours(1), lately -> {
            live.add(lately);
            if (live.size() > 1) {
                cancellation.cancel();
            } else {
                cluster.host("node1").count("mlx5_1", "link_downed", 1);
                cluster.host("node1").count("mlx5_0", "symbol_error", 30);
                cluster.host("node2").lose();
            }
        });

        assertThat(result.findings())
                .extracting(Finding::code, Finding::hosts, Finding::devices)
                .containsExactly(
                        tuple("node-unreachable", List.of("node2"), List.of()),
                        tuple("link-flap", List.of("node1"), List.of("mlx5_1")),
                        tuple("port-errors", List.of("node1"), List.of("mlx5_0")));
        assertThat(watcher.reachedAll()).isFalse();
    }

    @Test
    void tcpBetweenTheNodesBesideIdleRdmaIsAFallBack() {
        Optional<Finding> finding =
                FallBack.among(List.of(node(1, FAST, 0, 0, "10.0.0.3", 5000), node(2, 0, FAST, 0, "10.0.0.2", 5000)));

        assertThat(finding).hasValueSatisfying(idle -> {
            assertThat(idle.code()).isEqualTo("fabric-idle");
            assertThat(idle.isError()).isTrue();
            assertThat(idle.message()).contains("TCP on eth0 (8.00 Gb/s in all)", "mlx5_0, mlx5_1");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "both read,0,1,0,1,10.9.9.9,443",
        "both write,1,0,1,0,10.9.9.9,443",
        "both copy,1,1,1,1,10.9.9.9,443",
        "one writes and one reads,1,0,0,1,10.9.9.9,443",
        "both read where no connection shows,0,1,0,1,'',0"
    })
    void storageIsNoFallBack(String name, long out1, long in1, long out2, long in2, String peer, int port) {
        assertThat(FallBack.among(List.of(
                        node(1, out1 * FAST, in1 * FAST, 0, peer, port),
                        node(2, out2 * FAST, in2 * FAST, 0, peer, port))))
                .as(name)
                .isEmpty();
    }

    @Test
    void neitherIsOneNodeServingFilesNorChatterBesideBusyRdma() {
        assertThat(FallBack.among(
                        List.of(node(1, FAST, 0, 0, "10.0.0.3", 2049), node(2, 0, FAST, 0, "10.0.0.2", 2049))))
                .isEmpty();
        assertThat(FallBack.among(List.of(
                        node(1, FAST, 0, 20 * FAST, "10.0.0.3", 5000), node(2, 0, FAST, 20 * FAST, "10.0.0.2", 5000))))
                .isEmpty();
        assertThat(FallBack.among(
                        List.of(node(1, 9000, 0, 0, "10.0.0.3", 5000), node(2, 0, 9000, 0, "10.0.0.2", 5000))))
                .isEmpty();
    }

    @Test
    void countersThatOnlyBalanceAreAWarning() {
        assertThat(FallBack.among(List.of(node(1, FAST, FAST, 0, "", 0), node(2, FAST, FAST, 0, "", 0))))
                .hasValueSatisfying(idle -> assertThat(idle.severity()).isEqualTo(Finding.Severity.WARNING));
    }

    @Test
    void nodesFarBehindTheirPeersAreShownAndOneOutsideTheJobIsNot() {
        for (String rail : List.of("mlx5_0", "mlx5_1")) {
            large.stream("node1", "node2", rail, 80).stream("node3", "node4", rail, 80).stream(
                    "node5", "node6", rail, 4);
        }

        WatchResult result = new Watcher(new Cancellation()).watch(large.remotes(), Duration.ofMillis(1), lately -> {});

        assertThat(result.findings())
                .extracting(Finding::code, Finding::hosts, Finding::devices)
                .containsExactly(tuple("rail-underused", List.of("node5", "node6"), List.of("mlx5_0", "mlx5_1")));
    }

    @Test
    void connectionsToStorageThatComeAndGoAreNoFallBackThoughLittleIsSeenOfThem() {
        List<NodeActivity> nodes = Stream.of(node(1, FAST, FAST, 0, "", 0), node(2, FAST, FAST, 0, "", 0))
                .map(node -> {
                    Sockets sockets = new Sockets("");
                    IntStream.range(40_000, 40_010)
                            .forEach(port ->
                                    sockets.add("0 0 10.0.0.9:" + port + " " + STORAGE + ":443\nbytes_acked:500000\n"));
                    return new NodeActivity(
                            node.host(), node.hardware(), node.rates(), sockets.moved(), sockets.turnover(), List.of());
                })
                .toList();

        assertThat(FallBack.among(nodes)).isEmpty();
    }

    @Test
    void aNodeThatHasLostItsAdapterIsNamed() {
        NodeActivity second = node(2, 0, FAST, 0, "10.0.0.2", 5000);
        Hardware bare = Hardware.probe(new ScriptedCluster(2, 0).host("node2").remote(), new Cancellation());

        Optional<Finding> finding = FallBack.among(List.of(
                node(1, FAST, 0, 0, "10.0.0.3", 5000),
                new NodeActivity(
                        "node2", bare, second.rates().subList(0, 1), second.connections(), Map.of(), List.of())));

        assertThat(finding).hasValueSatisfying(idle -> {
            assertThat(idle.hosts()).containsExactly("node2");
            assertThat(idle.message()).endsWith("no RDMA device was found on node2.");
        });
    }

    @Test
    void oneNodeAloneGivesNoAllClear() {
        WatchResult result = new Watcher(new Cancellation())
                .watch(cluster.remotes().subList(0, 1), Duration.ofMillis(1), lately -> {});

        assertThat(result.lines(false)).last().asString().startsWith("One node alone cannot show a fall-back");
    }

    @Test
    void aConnectionCountsFromTheFirstListingUntilItCloses() {
        String ends = "0      0      [::ffff:10.0.0.2]:40000 " + STORAGE + "%eth0:443\n";
        Sockets sockets = new Sockets(ends + "bytes_acked:1000\n");

        sockets.add(ends + "bytes_acked:1500\nbytes_received:20\n");
        sockets.add("");
        sockets.add(ends + "bytes_acked:7\n");

        assertThat(sockets.moved()).containsExactly(Map.entry(new Sockets.Route("10.0.0.2", STORAGE, false), 527L));
    }

    /** Over one second; node N has the address 10.0.0.(N+1), and all its TCP is one connection. */
    private NodeActivity node(int number, long sent, long received, long rdma, String peer, int port) {
        String host = "node" + number;
        Sockets sockets = new Sockets("");
        sockets.add(
                peer.isEmpty()
                        ? ""
                        : "0 0 10.0.0.%d:40000 %s:%d\nbytes_acked:%d\nbytes_received:%d\n"
                                .formatted(number + 1, peer, port, sent, received));
        return new NodeActivity(
                host,
                Hardware.probe(cluster.host(host).remote(), new Cancellation()),
                List.of(
                        new Evidence.Traffic(host, "eth0", Transport.Kind.TCP, sent, received),
                        new Evidence.Traffic(host, "mlx5_0", Transport.Kind.RDMA, rdma, rdma),
                        new Evidence.Traffic(host, "mlx5_1", Transport.Kind.RDMA, rdma, rdma)),
                sockets.moved(),
                sockets.turnover(),
                List.of());
    }
}
