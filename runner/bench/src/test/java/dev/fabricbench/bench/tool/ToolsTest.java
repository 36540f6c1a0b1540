package dev.fabricbench.bench.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Software;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What OSU, nccl-tests, perftest and iperf3 refuse, expect in their output, and must have sent. All output is made by hand. */
class ToolsTest extends TwoFakeNodes {
    private static final Map<String, String> OUTPUTS = Map.of(
            "osu", "# Size  Latency (us)\n8192  1.00\n16384  2.00\n",
            "nccl-tests", """
                    #  Rank  1 Group  0 Pid 1 on b device  0
                    # size count type redop root time algbw busbw #wrong time algbw busbw #wrong
                    1000 250 float sum -1ip-10-0-0-4:77:90 [0] NCCL INFO Connected all trees
                      9.0 0.11 0.11 0  9.0 0.11 0.11 0
                    # Avg bus bandwidth : 0.11
                    """,
            "perftest", """
                    #bytes #iterations BW peak[MB/sec] BW average[MB/sec] MsgRate[Mpps]
                    4096 50 10.00 9.00 0.002
                    ---
                    """,
            "iperf3",
                    "{\"end\": {\"sum_received\": {\"bits_per_second\": 800}, \"sum_sent\": {\"bits_per_second\": 900}}}\n");

    private NetworkPath path;
    private List<ProbedHost> hosts;

    @BeforeEach
    void survey() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0"));
        hosts = FakeNode.survey(a, b);
        path = new PathFinder(hosts).find(PathDefinition.of(PathDefinition.Base.RDMA));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            osu        | osu_bw                                | 73400320 | 73400320 |
            osu        | osu_get_bw -i 2 --window-size=3       | 147456   |          | 147456
            osu        | osu_latency                           | 196608000 | 98304000 | 98304000
            osu        | osu_iallreduce                        | 19660800 | 9830400  | 9830400
            osu        | osu_bcast -i10                        | 245760   |          |
            nccl-tests | all_reduce_perf                       | 80000    | 40000    | 40000
            nccl-tests | all_gather_perf --iters 5             | 10000    | 5000     | 5000
            nccl-tests | broadcast_perf -n 1                   | 2000     |          |
            perftest   | ib_write_bw                           | 204800   | 204800   |
            perftest   | ib_read_bw                            | 204800   |          | 204800
            perftest   | ib_write_bw --reversed                | 204800   |          | 204800
            perftest   | ib_send_bw -b                         | 409600   | 204800   | 204800
            iperf3     | -P 2                                  | 1000     | 1000     |
            iperf3     | --reverse -t 3                        | 300      |          | 300
            """)
    void boundsTheBytesOfEachSender(
            String tool, String arguments, long total, @Nullable Long fromA, @Nullable Long fromB) {
        Payload.AtLeast payload = (Payload.AtLeast) payload(tool, arguments, 1);

        assertThat(payload.bytes()).isEqualTo(total);
        assertThat(payload.bySender().get("a")).isEqualTo(fromA);
        assertThat(payload.bySender().get("b")).isEqualTo(fromB);
    }

    @Test
    void everyPairOfOsuSends() {
        assertThat(payload("osu", "osu_mbw_mr -i 1 -W 1", 4)).isEqualTo(Payload.atLeast(4 * (8192 + 16384)));
    }

    @Test
    void ncclTestsWithoutMpiNeverLeavesItsNode() {
        assertThat(payload("nccl-tests", "all_reduce_perf -g 2", 1)).isInstanceOf(Payload.OnOneNode.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            osu      | osu_latency -m 8192:16384 |
            osu      | osu_latency -m 8192:32767 |
            osu      | osu_barrier               |
            osu      | osu_latency -m 8192:32768 | 32 KiB
            osu      | osu_latency -m 4096:16384 | 4 KiB
            osu      | osu_latency               | 1 B
            perftest | ib_send_bw -s 4096        |
            perftest | ib_send_bw -s 65536 -c UD | 64 KiB
            """)
    void namesTheFirstSizeThatIsMissing(String name, String arguments, @Nullable String missing) {
        List<Finding> findings = Tools.named(name)
                .shortfalls(workload(name, arguments, 1), placement(name, arguments, 1), samples(name));

        assertThat(findings)
                .extracting(finding -> finding.message().replaceFirst(".* of (.*)\\.", "$1"))
                .containsExactlyElementsOf(Stream.ofNullable(missing).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            osu        | -m 1024                  | begin with the name of a program
            osu        | osu_alreduce             | Did you mean 'osu_allreduce'?
            osu        | osu_bw -m 1M             | without a unit
            osu        | osu_bw -m 64:8           | holds no size
            osu        | osu_bw -i many           | -i takes a whole number
            osu        | osu_mbw_mr -p 1          | some pairs stay on one node
            nccl-tests | allreduce_perf           | Did you mean 'all_reduce_perf'?
            nccl-tests | all_reduce_perf --op all | prints each size several times
            perftest   | ib_write_bw -d mlx5_3    | remove -d: the path chooses
            perftest   | ib_write_bw --rdma_cm    | remove -R
            perftest   | ib_send_bw --report-both | remove --report-both
            iperf3     | -c elsewhere             | remove -c
            iperf3     | --udp                    | the paths are TCP
            iperf3     | -t 0                     | above 0
            """)
    void refusesArgumentsThatWouldMeasureSomethingElse(String tool, String arguments, String message) {
        assertThatThrownBy(() -> workload(tool, arguments, 2)).hasMessageContaining(message);
    }

    private Payload payload(String tool, String arguments, int ranksPerNode) {
        return Tools.named(tool)
                .payload(
                        workload(tool, arguments, ranksPerNode),
                        placement(tool, arguments, ranksPerNode),
                        samples(tool));
    }

    private Workload workload(String tool, String arguments, int ranksPerNode) {
        return Tools.named(tool).workload(words(arguments), placement(tool, arguments, ranksPerNode));
    }

    private Placement placement(String tool, String arguments, int ranksPerNode) {
        String program = Tools.named(tool).program(words(arguments)).name();
        Software software = new Software("/usr/bin/" + program, Optional.empty(), Map.of());
        return new Placement(
                path,
                hosts.stream().map(host -> new BenchmarkHost(host, software)).toList(),
                ranksPerNode);
    }

    private static ToolArguments words(String line) {
        return new ToolArguments(ShellWords.split(line));
    }

    private static List<Sample> samples(String tool) {
        return Tools.named(tool)
                .reader()
                .read(OUTPUTS.get(tool), ParseHints.NONE)
                .samples();
    }
}
