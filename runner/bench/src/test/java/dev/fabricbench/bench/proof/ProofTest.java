package dev.fabricbench.bench.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.CounterSnapshot;
import dev.fabricbench.bench.fabric.Counters;
import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.PortHealth;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test sets counters in made-up sysfs trees, as a launch in which both nodes send 1 GB would. */
class ProofTest extends TwoFakeNodes {
    private static final long GB = 1_000_000_000;
    private static final long ON_THE_WIRE = 1_050_000_000;

    private Payload payload = Payload.sentByEach(List.of("a", "b"), GB);
    private String log = "";
    private boolean gpuMemory;

    @Test
    void infiniBandIsProvenByWordsTimesFour() {
        Evidence evidence = onInfiniBand("rdma", node -> portCarried(node.carried("eth0", 4500), ON_THE_WIRE));

        assertThat(evidence.line()).isEqualTo("proven: 2.1 GB on mlx5_ib0, 9 kB on eth0");
        assertThat(evidence.payload()).isEqualTo(2 * GB);
    }

    @Test
    void ipoibIsProvenAlthoughThePortCountsItToo() {
        assertThat(onInfiniBand("fabric-tcp", ProofTest::overIpoib).proof()).isEqualTo(Proof.PROVEN);
    }

    @Test
    void rdmaThatFallsBackToIpoibOnTheSamePortIsContradicted() {
        assertThat(onInfiniBand("rdma", ProofTest::overIpoib).line())
                .isEqualTo("contradicted: 0 B on mlx5_ib0, 2.1 GB on ib0; the path carried 0 B of at least 2 GB");
    }

    @Test
    void rdmaThatFallsBackToAnotherInterfaceIsContradicted() {
        assertThat(onInfiniBand("rdma", node -> node.carried("eth0", ON_THE_WIRE))
                        .proof())
                .isEqualTo(Proof.CONTRADICTED);
    }

    @Test
    void aFallBackIsContradictedHoweverFarItsBytesExceedTheLowerBound() {
        assertThat(onInfiniBand("rdma", node -> node.carried("eth0", 64 * GB)).line())
                .endsWith("the path carried 0 B of at least 2 GB");
    }

    @ParameterizedTest
    @CsvSource({
        "Socket, tcp, PROVEN",
        "AWS Libfabric, rdma, PROVEN",
        "AWS Libfabric, tcp, CONTRADICTED",
        "Socket, rdma, CONTRADICTED"
    })
    void ncclsPluginCountsOnlyWhereNcclTookIt(String network, String path, Proof proof) {
        log = """
                a:71:90 [0] NCCL INFO NET/OFI Selected Provider is efa (found 4 nics)
                a:71:90 [0] NCCL INFO NET/Socket : Using [0]eth0:10.0.0.4<0>
                a:71:90 [0] NCCL INFO Using network %s
                """.formatted(network);

        Evidence evidence = path.equals("tcp") ? onEfa(path, 0, ON_THE_WIRE) : onEfa(path, ON_THE_WIRE, 0);

        assertThat(evidence.proof()).isEqualTo(proof);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "fabric-tcp"})
    void aTcpArmThatStillUsesRdmaIsContradicted(String path) {
        assertThat(onInfiniBand(path, node -> portCarried(node, ON_THE_WIRE)).proof())
                .isEqualTo(Proof.CONTRADICTED);
    }

    @Test
    void aLogThatAgreesDoesNotOutweighARoute() {
        log = lanes("tcp/ib0");

        assertThat(onInfiniBand("fabric-tcp", node -> node.carried("eth0", ON_THE_WIRE))
                        .proof())
                .isEqualTo(Proof.CONTRADICTED);
    }

    @Test
    void aRouteThatIsWrongInOneDirectionCannotHideBehindWarmUps() {
        onBoth(node -> node.withInterface("ib0", "10.78.0.1"));

        Evidence evidence = prove("fabric-tcp", () -> {
            a.file("sys/class/net/ib0/statistics/tx_bytes", "2300000000")
                    .file("sys/class/net/eth0/statistics/rx_bytes", "2300000000");
            b.file("sys/class/net/ib0/statistics/rx_bytes", "2300000000")
                    .file("sys/class/net/eth0/statistics/tx_bytes", "2300000000");
        });

        assertThat(evidence.proof()).isEqualTo(Proof.CONTRADICTED);
    }

    @Test
    void stripingOverTwoInterfacesIsContradicted() {
        onBoth(node -> node.withInterface("ib0", "10.78.0.1"));

        assertThat(prove(
                                "fabric-tcp",
                                () -> onBoth(node ->
                                        node.carried("ib0", ON_THE_WIRE / 2).carried("eth0", ON_THE_WIRE / 2)))
                        .proof())
                .isEqualTo(Proof.CONTRADICTED);
    }

    @ParameterizedTest
    @CsvSource({
        "fabric-tcp, tcp/eth0 tcp/ib0, tcp/eth0",
        "fabric-tcp, rc_mlx5/mlx5_ib0:1, rc_mlx5/mlx5_ib0",
        "rdma, tcp/ib0, tcp/ib0"
    })
    void aLogThatNamesAnotherRouteContradicts(String path, String lanes, String named) {
        log = lanes(lanes);

        assertThat(onInfiniBand(path, ProofTest::overIpoib).line())
                .startsWith("contradicted")
                .endsWith("the log names " + named);
    }

    @Test
    void anIgnoredFiTcpIfaceIsContradictedByTheNicThatIntelMpiPins() {
        log = """
                [0] MPI startup(): libfabric provider: tcp
                [0] MPI startup(): Rank    Thread id  Pin nic
                [0] MPI startup(): 0       0          ib0
                """;

        assertThat(onInfiniBand("tcp", node -> {}).line())
                .startsWith("contradicted")
                .endsWith("the log names tcp/ib0");
    }

    @Test
    void ranksThatAllLandOnOneNodeAreContradicted() {
        log = """
                [0] MPI startup(): Rank    Pid      Node name  Pin cpu
                [0] MPI startup(): 0       95       a       {0}
                [0] MPI startup(): 1       96       a       {1}
                """;

        assertThat(onInfiniBand("rdma", node -> {}).line())
                .startsWith("contradicted")
                .endsWith("all ranks ran on a");
    }

    @Test
    void otherTrafficBetweenTheNodesDoesNotContradictAGoodLaunch() {
        assertThat(onInfiniBand("rdma", node -> portCarried(node.carried("eth0", 50 * GB), ON_THE_WIRE))
                        .proof())
                .isEqualTo(Proof.UNKNOWN);
    }

    @Test
    void heavyIpoibTrafficOnThePortDoesNotContradictAGoodLaunch() {
        Evidence evidence =
                onInfiniBand("rdma", node -> portCarried(node.carried("ib0", 20 * GB), 21 * GB + ON_THE_WIRE));

        assertThat(evidence.line()).startsWith("unknown").endsWith("its verbs bytes cannot be told");
    }

    @Test
    void aDownloadDoesNotStandInTheWayOfProof() {
        Evidence evidence = onInfiniBand(
                "rdma",
                node -> portCarried(node.file("sys/class/net/eth0/statistics/rx_bytes", "90000000000"), ON_THE_WIRE));

        assertThat(evidence.proof()).isEqualTo(Proof.PROVEN);
    }

    @Test
    void otherTrafficOnThePathDoesNotProveALaunchThatWentElsewhere() {
        assertThat(onInfiniBand("rdma", node -> portCarried(node.carried("eth0", ON_THE_WIRE), 50 * GB))
                        .proof())
                .isEqualTo(Proof.UNKNOWN);
    }

    @Test
    void steadyTrafficOnThePathDoesNotProveALaunchThatSentNothing() {
        List<ProbedHost> hosts = FakeNode.survey(a, b);
        List<CounterSnapshot> readings = new ArrayList<>();
        for (long tenth : List.of(0L, 1L, 21L, 22L)) {
            Counters reading = Counters.read(a.carried("eth0", tenth * GB / 10).remote(), new Cancellation());
            readings.add(new CounterSnapshot(
                    Duration.ofMillis(100 * tenth), reading.first().values()));
        }
        Counters before = new Counters(readings.get(0), readings.get(1), false);
        Counters after = new Counters(readings.get(2), readings.get(3), false);

        Evidence evidence = prove(path("tcp"), hosts, List.of(before, before), List.of(after, after));

        assertThat(evidence.line())
                .isEqualTo("unknown: 4 GB on eth0; other traffic could explain what the path carried");
    }

    @ParameterizedTest
    @CsvSource({"rdma, unknown: .* mlx5_ib0 on a has no counters", "tcp, proven: 2.1 GB on eth0"})
    void aPortThatCannotBeReadLeavesOnlyItsOwnPathUnknown(String path, String line) {
        Evidence evidence = onInfiniBand(
                path,
                node -> node.carried("eth0", ON_THE_WIRE).port("mlx5_ib0", "counters/port_xmit_data", "N/A (no PMA)"));

        assertThat(evidence.line()).matches(line);
    }

    /** The names are those of irdma, bnxt_re and erdma in Linux, and of the firmware that ionic passes on. */
    @ParameterizedTest
    @CsvSource({
        "ip4OutOctets, ip4InOctets",
        "ip6OutOctets, ip6InOctets",
        "tx_bytes, rx_bytes",
        "tx_rdma_ucast_bytes, rx_rdma_ucast_bytes",
        "hw_tx_bytes_cnt, hw_rx_bytes_cnt"
    })
    void otherMakersCountersProveRoce(String sent, String received) {
        onBoth(node -> node.withRoce("rocep1", "eth1")
                .port("rocep1", "counters/port_xmit_data", "N/A (no PMA)")
                .port("rocep1", "counters/port_rcv_data", "N/A (no PMA)"));
        assertThat(uncounted()).containsExactly("rocep1");
        onBoth(node -> node.port("rocep1", "hw_counters/" + sent, 0).port("rocep1", "hw_counters/" + received, 0));

        Evidence evidence = prove(
                "rdma",
                () -> onBoth(node -> node.port("rocep1", "hw_counters/" + sent, ON_THE_WIRE)
                        .port("rocep1", "hw_counters/" + received, ON_THE_WIRE)));

        assertThat(evidence.line()).isEqualTo("proven: 2.1 GB on rocep1");
        assertThat(uncounted()).isEmpty();
    }

    @Test
    void inANetworkNamespaceTheInterfacesVportCountersProveRoce() {
        String statistics =
                "printf 'NIC statistics:\\n     rx_vport_rdma_unicast_bytes: %1$d\\n     tx_vport_rdma_unicast_bytes: %1$d\\n'";
        onBoth(node -> hide(node.withRoce("mlx5_0", "eth1"), "mlx5_0/ports/1/counters")
                .program("bin/ethtool", statistics.formatted(5)));

        assertThat(prove("rdma", () -> onBoth(node -> node.program("bin/ethtool", statistics.formatted(ON_THE_WIRE))))
                        .line())
                .isEqualTo("proven: 2.1 GB on mlx5_0");
    }

    @ParameterizedTest
    @CsvSource({"true, PROVEN", "false, UNKNOWN"})
    void onlyAnUplinkInSwitchdevModeCountsRdmaToo(boolean inSwitch, Proof proof) {
        onBoth(node -> node.withRoce("mlx5_0", "eth1"));
        if (inSwitch) {
            onBoth(node -> node.file("sys/class/net/eth1/phys_switch_id", "2a14e30003c288a0"));
        }

        Evidence evidence = prove(
                "rdma",
                () -> onBoth(node -> node.carried("eth1", ON_THE_WIRE + 4_000_000)
                        .port("mlx5_0", "counters/port_xmit_data", ON_THE_WIRE / 4)
                        .port("mlx5_0", "counters/port_rcv_data", ON_THE_WIRE / 4)));

        assertThat(evidence.proof()).isEqualTo(proof);
    }

    /** The line is in the form of iproute2's rdma. */
    @Test
    void inANetworkNamespaceNetlinkHasTheDriversCounters() {
        String statistics =
                "[ \"$*\" = 'statistic show link rdmap40s0/1' ] && echo 'link rdmap40s0/1 tx_bytes %1$d tx_pkts 7 rx_bytes %1$d rx_pkts 7 '";
        onBoth(node -> hide(node.withEfa("rdmap40s0"), "rdmap40s0/ports/1/hw_counters")
                .program("bin/rdma", statistics.formatted(5)));

        assertThat(prove("rdma", () -> onBoth(node -> node.program("bin/rdma", statistics.formatted(ON_THE_WIRE))))
                        .line())
                .isEqualTo("proven: 2.1 GB on rdmap40s0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rc_mlx5/mlx5_ib0:1 | two | 9000       | proven: 18 kB on eth0; the path has no counters, but the log names it.*
            rc_mlx5/mlx5_ib0:1 | two | 1050000000 | unknown: .* and other devices carried enough to have had a part in it
            rc_mlx5/mlx5_ib0:1 | two | 200000000  | unknown: .* and other devices carried enough to have had a part in it
            rc_mlx5/mlx5_ib0:1 | one | 9000       | unknown: .* and the hosts may share a machine
            rc_mlx5/mlx5_9:1   | two | 9000       | unknown: .* mlx5_ib0 on a has no counters
            ''                 | two | 9000       | unknown: .* mlx5_ib0 on a has no counters
            tcp/eth0           | two | 1050000000 | contradicted: .* the log names tcp/eth0
            """)
    void withoutCountersOnlyTheLogAndStillInterfacesTogetherProve(
            String lanes, String secondBoot, long overTcp, String line) {
        log = lanes(lanes);
        pods(secondBoot);

        assertThat(prove("rdma", () -> onBoth(node -> node.carried("eth0", overTcp)))
                        .line())
                .matches(line);
    }

    @Test
    void withoutCountersAnInterfaceThatCannotBeReadRulesOutProof() {
        log = lanes("rc_mlx5/mlx5_ib0:1");
        pods("two");
        b.file("sys/class/net/ib0/statistics/tx_bytes", "");

        assertThat(prove("rdma", () -> {}).line())
                .startsWith("unknown")
                .endsWith("a network interface has none either");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RetransSegs", "to_retransmits", "tx_rdma_retx_pkts", "roce_adp_retrans"})
    void eachMakersRetransmissionsAreSeen(String counter) {
        onBoth(node -> node.withRoce("rocep1", "eth1").port("rocep1", "hw_counters/" + counter, 0));
        Counters before = Counters.read(a.remote(), new Cancellation());
        Counters after =
                Counters.read(a.port("rocep1", "hw_counters/" + counter, 3).remote(), new Cancellation());

        assertThat(new PortHealth(before.second(), after.second()).rdmaSentAgain())
                .isTrue();
    }

    @Test
    void tooLittlePayloadGivesUnknown() {
        payload = Payload.atLeast(16_000);

        assertThat(onInfiniBand("tcp", node -> node.carried("eth0", 90_000)).line())
                .startsWith("unknown")
                .endsWith("too little to tell");
    }

    @Test
    void anAcceleratedInterfaceIsNotCountedTwice() {
        onBoth(node -> node.withFrontEnd("mlx5_an0"));

        assertThat(onInfiniBand("tcp", node -> node.carried("eth0", ON_THE_WIRE).carried("enP1s1", ON_THE_WIRE))
                        .line())
                .isEqualTo("proven: 2.1 GB on eth0");
    }

    @Test
    void theSegmentHeadersOfAnAcceleratedInterfaceAreNoSecondRoute() {
        onBoth(node -> node.withFrontEnd("mlx5_an0"));

        assertThat(onInfiniBand("tcp", node -> node.carried("eth0", 20 * GB).carried("enP1s1", 20 * GB * 1514 / 1448))
                        .line())
                .isEqualTo("proven: 40 GB on eth0");
    }

    @Test
    void efaIsProvenThoughTcpSetUpTheConnection() {
        log = lanes("srd/rdmap40s0:1 tcp/eth0");

        assertThat(onEfa(ON_THE_WIRE, 30_000).proof()).isEqualTo(Proof.PROVEN);
    }

    @Test
    void efaThatLeavesThePayloadToTcpIsContradicted() {
        log = lanes("srd/rdmap40s0:1 tcp/eth0");

        assertThat(onEfa(30_000, ON_THE_WIRE).proof()).isEqualTo(Proof.CONTRADICTED);
    }

    @ParameterizedTest
    @CsvSource({"rdma, 976600, PROVEN", "rdma, 12, CONTRADICTED", "tcp, 0, PROVEN", "tcp, 976600, CONTRADICTED"})
    void softRoceIsToldFromTcpOnItsInterfaceByItsPackets(String path, long packets, Proof proof) {
        onBoth(node -> node.withSoftRoce("eth0"));

        Evidence evidence = prove(
                path,
                () -> onBoth(node -> node.carried("eth0", 1_057_000_000)
                        .port("rxe0", "hw_counters/sent_pkts", packets)
                        .port("rxe0", "hw_counters/rcvd_pkts", packets)));

        assertThat(evidence.proof()).isEqualTo(proof);
    }

    @ParameterizedTest
    @CsvSource({"rdma, 5000000000, PROVEN", "rdma, 0, CONTRADICTED", "tcp, 0, PROVEN", "tcp, 5000000000, CONTRADICTED"})
    void withoutAPayloadItCountsWhetherRdmaMoved(String path, long rdmaBytes, Proof proof) {
        payload = new Payload.Unknown();

        assertThat(onInfiniBand(path, node -> portCarried(node.carried("eth0", GB), rdmaBytes))
                        .proof())
                .isEqualTo(proof);
    }

    @Test
    void gpuMemoryOnEfaIsStagedWithoutThePeerMemoryModule() {
        gpuMemory = true;
        log = lanes("srd/rdmap40s0:1");
        a.file("sys/module/efa_nv_peermem/version", "1.2");

        assertThat(onEfa(ON_THE_WIRE, 0).gpuDirect()).isEqualTo(GpuDirect.STAGED);
    }

    @ParameterizedTest
    @CsvSource({"0, PROVEN", "20000000, PROVEN", "600000000, UNKNOWN", "5000000000, UNKNOWN"})
    void aProgramThatMovesAPartOfItsDataAnotherWayIsNotProvenWhateverItsLogSays(long tcpBytes, Proof proof) {
        payload = new Payload.AllExchanged();
        log = lanes("rc_mlx5/mlx5_ib0:1");

        assertThat(onInfiniBand("rdma", node -> portCarried(node.carried("eth0", tcpBytes), GB))
                        .proof())
                .isEqualTo(proof);
    }

    @Test
    void norIsOneWhoseAnswersAllGoAnotherWay() {
        payload = new Payload.AllExchanged();
        onBoth(node -> node.withInfiniBand("mlx5_ib0", "ib0"));

        Evidence evidence = prove("rdma", () -> {
            a.port("mlx5_ib0", "counters/port_xmit_data", GB)
                    .file("sys/class/net/eth0/statistics/rx_bytes", "100000000");
            b.port("mlx5_ib0", "counters/port_rcv_data", GB)
                    .file("sys/class/net/eth0/statistics/tx_bytes", "100000000");
        });

        assertThat(evidence.line()).startsWith("unknown").endsWith("b sent more over other devices than over the path");
    }

    @Test
    void gpuDirectIsAvailableWithTheModuleOnAllNodes() {
        gpuMemory = true;
        onBoth(node -> node.file("sys/module/efa_nv_peermem/version", "1.2"));

        assertThat(onEfa(ON_THE_WIRE, 0).line()).endsWith("; GPUDirect available");
    }

    @ParameterizedTest
    @CsvSource({"rdma, UNKNOWN", "tcp, STAGED"})
    void gpuDirectWithoutAModuleOrALog(String path, GpuDirect expected) {
        gpuMemory = true;

        assertThat(onInfiniBand(path, node -> {}).gpuDirect()).isEqualTo(expected);
    }

    private void pods(String secondBoot) {
        onBoth(node -> hide(node.withInfiniBand("mlx5_ib0", "ib0"), "mlx5_ib0/ports/1/counters")
                .program("bin/rdma", "echo 'link mlx5_ib0/1 rx_write_requests 9 out_of_buffer 0'")
                .withVariable("fabric_procfs", node.root().resolve("proc")));
        a.file("proc/sys/kernel/random/boot_id", "one");
        b.file("proc/sys/kernel/random/boot_id", secondBoot);
    }

    private static FakeNode hide(FakeNode node, String folder) {
        Path root = node.root();
        assertThat(root.resolve("sys/class/infiniband/" + folder)
                        .toFile()
                        .renameTo(root.resolve("hidden").toFile()))
                .isTrue();
        return node;
    }

    private List<String> uncounted() {
        return Counters.read(a.remote(), new Cancellation())
                .uncounted(FakeNode.survey(a, b).get(0).hardware())
                .stream()
                .map(RdmaPort::name)
                .toList();
    }

    private Evidence onInfiniBand(String path, Consumer<FakeNode> launch) {
        onBoth(node -> node.withInfiniBand("mlx5_ib0", "ib0"));
        return prove(path, () -> onBoth(launch));
    }

    private Evidence onEfa(long efaBytes, long tcpBytes) {
        return onEfa("rdma", efaBytes, tcpBytes);
    }

    private Evidence onEfa(String path, long efaBytes, long tcpBytes) {
        onBoth(node -> node.withEfa("rdmap40s0"));
        return prove(
                path,
                () -> onBoth(node -> node.carried("eth0", tcpBytes)
                        .port("rdmap40s0", "hw_counters/tx_bytes", efaBytes)
                        .port("rdmap40s0", "hw_counters/rx_bytes", efaBytes)));
    }

    private Evidence prove(String name, Runnable launch) {
        List<ProbedHost> hosts = FakeNode.survey(a, b);
        NetworkPath path =
                new PathFinder(hosts).find(PathDefinition.parse(name, null).get(0));
        Function<ProbedHost, Counters> read = host -> Counters.read(host.remote(), new Cancellation());
        List<Counters> before = Parallel.map(hosts, read);
        launch.run();
        return prove(path, hosts, before, Parallel.map(hosts, read));
    }

    private Evidence prove(NetworkPath path, List<ProbedHost> hosts, List<Counters> before, List<Counters> after) {
        LaunchLoad load = new LaunchLoad(path, hosts, payload, OptionalLong.empty());
        Map<String, HostTraffic> counted = Map.of(
                "a", HostTraffic.between(hosts.get(0), before.get(0), after.get(0)),
                "b", HostTraffic.between(hosts.get(1), before.get(1), after.get(1)));
        return new PathProver(path, hosts, gpuMemory)
                .prove(
                        payload,
                        List.of(),
                        LibraryLog.read(log),
                        new RoundTraffic(counted, List.of(load)).observed(load));
    }

    private static void overIpoib(FakeNode node) {
        portCarried(node.carried("ib0", ON_THE_WIRE), 1_120_000_000);
    }

    private static void portCarried(FakeNode node, long bytes) {
        node.port("mlx5_ib0", "counters/port_xmit_data", bytes / 4)
                .port("mlx5_ib0", "counters/port_rcv_data", bytes / 4);
    }

    private static String lanes(String lanes) {
        return "[1798220348.945988] [a:907  :0] ucp_worker.c:1991 UCX  INFO    perftest inter-node cfg#0 tag(" + lanes
                + ")\n";
    }
}
