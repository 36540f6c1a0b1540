package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.tool.SavedOutput;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people bring them: with prefixes, with several runs, and without the name of a tool. */
class SavedOutputTest {
    private static final String NCCL = Samples.read("made/nccl-tests-all_reduce.txt");

    static List<Samples.Saved> goodRuns() {
        return Samples.ours().stream()
                .filter(saved -> saved.parse(saved.text()).usable())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("goodRuns")
    void recognisesTheTool(Samples.Saved saved) {
        assertThat(SavedOutput.of(Tools.ALL, saved.text()).tool().map(Tool::name))
                .contains(saved.tool());
    }

    /** The last four are in no list of ours. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-03T04:05:%02d.123456789Z ",
                "2026-02-03T04:05:%02d.1+01:00 stdout F [1,0]<stdout>:",
                "(worker1, rank=1, pid=77, ip=192.0.2.12) ",
                "Feb  3 04:05:%02d alder bench[77]: ",
                "alder-7: ",
                "[job 12 | task 0] ",
                "04:05:%02d INFO launcher - ",
                "> "
            })
    void aPrefixOnEveryLineChangesNothing(String prefix) {
        assertThat(goodRuns()).allSatisfy(saved -> {
            List<String> lines = saved.text().lines().toList();
            String prefixed = IntStream.range(0, lines.size())
                    .mapToObj(line ->
                            prefix.replace("%02d", "%02d".formatted(line * 60 / lines.size())) + lines.get(line) + "\n")
                    .collect(joining());

            assertThat(saved.parse(prefixed)).as(saved.name()).isEqualTo(saved.parse(saved.text()));
        });
    }

    @ParameterizedTest
    @MethodSource("goodRuns")
    void aSecondRunIsKept(Samples.Saved saved) {
        ParsedOutput once = saved.parse(saved.text());
        // Rows of perftest that repeat exactly are its server's.
        String second = saved.tool().equals("perftest")
                ? saved.text().replaceAll("(?<=\\s)([1245]0?)000(?=[\\s,])", "$1001")
                : saved.text();

        ParsedOutput twice = saved.parse(saved.text() + second);

        assertThat(twice.complete()).isTrue();
        assertThat(twice.samples())
                .extracting(Sample::value)
                .containsExactlyElementsOf(Stream.concat(once.samples().stream(), once.samples().stream())
                        .map(Sample::value)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            made/nccl-tests-all_reduce.txt | #  Rank  0
            made/nccl-tests-all_gather.json | "results"
            made/osu-bw.txt                | 65536
            made/perftest-write_bw.txt     | local address
            made/shuffle-two-ranks.txt     | -w 1
            made/iperf3-stream.json        | {"event":"end"
            lab/imb-allreduce.txt          | #bytes
            lab/iperf3-3.12-two-streams.txt | [ ID]
            lab/iperf3-3.12-json.txt       | "intervals"
            lab/ucx-1.22-tag_lat.txt       | Final:
            """)
    void aRunThatBrokeOffIsReportedBeforeOrAfterAGoodOne(String name, String breaksAt) {
        String good = Samples.read(name);
        String broken = good.substring(0, good.indexOf(breaksAt)) + "\n";

        ParsedOutput first = SavedOutput.of(Tools.ALL, broken + good).parsed();
        ParsedOutput last = SavedOutput.of(Tools.ALL, good + broken).parsed();

        assertThat(first.runs()).extracting(ParsedOutput.Extent::complete).containsExactly(false, true);
        assertThat(last.runs()).extracting(ParsedOutput.Extent::complete).containsExactly(true, false);
        assertThat(List.of(first, last)).allSatisfy(parsed -> {
            assertThat(parsed.complete()).isFalse();
            assertThat(parsed.findings()).hasSize(1);
            assertThat(parsed.samples())
                    .containsAll(SavedOutput.of(Tools.ALL, good).parsed().samples());
        });
    }

    @Test
    void aSecondRunThatFailsBeforeItsHeadingIsNotDropped() {
        ParsedOutput parsed = read(Samples.read("made/perftest-write_bw.txt") + "Couldn't connect to birch:18515\n");

        assertThat(parsed.complete()).isFalse();
        assertThat(parsed.findings()).extracting(Finding::code).containsExactly("server-unreachable");
    }

    @Test
    void hostsThatPrintSideBySideEachMakeARun() {
        List<String> one = Samples.read("made/osu-bw.txt").lines().toList();
        String mixed = one.stream()
                .map(line -> "alder: " + line + "\nbirch: " + line.replace("18211.40", "900.00") + "\n")
                .collect(joining());

        ParsedOutput parsed = read(mixed);

        assertThat(parsed.runs()).containsExactly(new ParsedOutput.Extent(true, 3), new ParsedOutput.Extent(true, 3));
        assertThat(parsed.samples().get(3).value()).isEqualTo(900e6);
    }

    @Test
    void perftestsServerIsNoRunOfItsOwn() {
        String client = Samples.read("made/perftest-write_bw.txt");
        String server = "* Waiting for client to connect... *\n" + client;

        assertThat(read(server + client)).isEqualTo(read(client));
        assertThat(read(client + server.substring(0, server.indexOf(" #bytes"))))
                .isEqualTo(read(client));
    }

    @Test
    void anotherToolsFiguresAreNotDroppedInSilence() {
        assertThat(read(NCCL + Samples.read("made/osu-bw.txt")).findings())
                .extracting(Finding::message)
                .containsExactly("The file also holds figures of osu, which are not shown.");
    }

    @ParameterizedTest
    @CsvSource({"all_reduce, 0.00", "broadcast, 990000"})
    void aLoneRankHasNoBandwidth(String collective, String busbw) {
        ParsedOutput parsed = read("""
                # Collective test starting: %s_perf
                #  Rank  0 Group  0 Pid 1 on alder device  0
                # size count type redop root time algbw busbw #wrong time algbw busbw #wrong
                268435456 67108864 float sum 0 0.27 990000 %2$s 0 0.27 990000 %2$s 0
                # Avg bus bandwidth : %2$s
                """.formatted(collective, busbw));

        assertThat(parsed.findings()).extracting(Finding::code).containsExactly("ranks-alone");
        assertThat(parsed.samples()).isNotEmpty().noneMatch(sample -> sample.value() > 1);
    }

    @Test
    void copiesThatRanSideBySideAreRanksThatRanAlone() {
        String copies = Samples.read("made/nccl-tests-old-columns.txt").replaceAll("(?m)^.*\n", "$0$0");

        assertThat(read(copies).findings()).extracting(Finding::code).containsExactly("ranks-alone");
        assertThat(read(copies.substring(0, copies.indexOf("out-of-place"))).findings())
                .extracting(Finding::code)
                .containsExactly("ranks-alone");
    }

    @Test
    void readsNcclsRowsWithoutTheirHeading() {
        ParsedOutput parsed = read(NCCL.replaceAll("(?m)^(?:#|alder).*\n", ""));

        assertThat(parsed.complete()).isFalse();
        assertThat(parsed.samples())
                .filteredOn(sample ->
                        sample.role() == Sample.Role.PRIMARY && sample.metric().equals(Metric.BANDWIDTH))
                .extracting(Sample::value)
                .containsExactly(45e9, 48e9);
    }

    @Test
    void readsPerftestsJsonWithItsKeysSorted() {
        String sorted = """
                {"results":{"BW_average":1.8455E+2,"MsgRate":0.022,"MsgSize":%d,"n_iterations":5000.0},"test_info":{"test":"Send_BW_Test"}}
                """;

        assertThat(read(sorted.formatted(1048576) + sorted.formatted(1048577)).samples())
                .filteredOn(sample -> sample.role() == Sample.Role.PRIMARY)
                .extracting(sample -> sample.benchmark() + " " + sample.bytes() + " " + sample.printed())
                .containsExactly(
                        "ib_send_bw 1048576 Printed[value=184.55, unit=Gb/sec]",
                        "ib_send_bw 1048577 Printed[value=184.55, unit=Gb/sec]");
    }

    @Test
    void wrongDataInNcclsJsonSpoilsIt() {
        String json = Samples.read("made/nccl-tests-all_gather.json").replace("\"count\":0,", "\"count\":2,");

        assertThat(read(json).findings()).extracting(Finding::code).containsExactly("wrong-data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bidir", "reverse", "json-forward", "json-reverse"})
    void anIperf3ServersZeroIsNoBandwidth(String test) {
        ParsedOutput parsed = read(Samples.read("lab/iperf3-3.12-" + test + ".server.txt")
                + "Server listening on 45917 (test #2)\n".repeat(test.startsWith("json") ? 0 : 1));

        assertThat(parsed.complete()).isTrue();
        assertThat(parsed.findings()).extracting(Finding::code).containsExactly("server-side-output");
        assertThat(parsed.samples())
                .filteredOn(sample -> sample.metric().equals(Metric.BANDWIDTH))
                .allMatch(sample -> sample.value() > 4e6)
                .filteredOn(sample -> sample.role() == Sample.Role.PRIMARY)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"0.00 Bytes  0.00 bits, true", "7.15 MBytes  20.0 Mbits, false"})
    void aSenderThatStopsHasStalledUnlessItsDataArrived(String received, boolean stalled) {
        ParsedOutput parsed = read("""
                Connecting to host 192.0.2.12, port 5201
                [  5]   0.00-1.00   sec  7.15 MBytes  60.0 Mbits/sec    2   8.74 KBytes
                [  5]   1.00-2.00   sec  0.00 Bytes  0.00 bits/sec    1   8.74 KBytes
                [  5]   2.00-3.00   sec  0.00 Bytes  0.00 bits/sec    0   8.74 KBytes
                [  5]   0.00-3.00   sec  7.15 MBytes  20.0 Mbits/sec    3             sender
                [  5]   0.00-3.00   sec  %s/sec                  receiver
                """.formatted(received));

        assertThat(parsed.findings()).extracting(Finding::code).isEqualTo(stalled ? List.of("tcp-stalled") : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"interrupt - the client has terminated", "error - control socket has closed unexpectedly"})
    void aStallExplainsHowTheTestEnded(String ending) {
        ParsedOutput parsed = read("""
                Connecting to host 192.0.2.12, port 5201
                [  5]   0.00-1.00   sec  0.00 Bytes  0.00 bits/sec    1   8.74 KBytes
                [  5]   1.00-2.00   sec  0.00 Bytes  0.00 bits/sec    0   8.74 KBytes
                """ + "- - -\n".repeat(8) + "iperf3: " + ending + "\n");

        assertThat(parsed.findings()).extracting(Finding::code).containsExactly("tcp-stalled");
    }

    @Test
    void readsDockersLogFile() {
        String records = NCCL.lines()
                .map(line -> "{\"log\":\"" + line + "\\n\",\"stream\":\"stdout\"}\n")
                .collect(joining());

        assertThat(read(records)).isEqualTo(read(NCCL));
    }

    @Test
    void theOldestNcclTestsCountMilliseconds() {
        ParsedOutput parsed = read("""
                #      bytes             N    type      op     time  algbw  busbw      res     time  algbw  busbw      res
                    33554432       8388608   float     sum    3.100  10.82  10.82    0e+00    3.090  10.86  10.86    0e+00
                 Avg bus bandwidth    : 10.84
                """);

        assertThat(parsed.complete()).isTrue();
        assertThat(answers(parsed)).containsExactly(3.1e-3, 10.82e9);
    }

    @Test
    void anOldUdpClientHasOnlyTheSendersCount() {
        ParsedOutput parsed = read("""
                Connecting to host 192.0.2.12, port 5201
                [  4]   0.00-1.00   sec   108 MBytes   904 Mbits/sec  13850
                [  4]   0.00-1.00   sec   108 MBytes   904 Mbits/sec  0.050 ms  0/13850 (0%)
                [  4] Sent 13850 datagrams
                """);

        assertThat(parsed.complete()).isTrue();
        assertThat(answers(parsed)).containsExactly(113e6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
            [  5]   0.00-10.00  sec  1.16 GBytes  1.00 Gbits/sec    0             sender
            [  5]   0.00-10.00  sec  0.00 Bytes  0.00 bits/sec                  receiver
            """, """
            {"start":{},"end":{"sum_sent":{"bits_per_second":1e9},"sum_received":{"bits_per_second":0}}}
            """})
    void aServersZeroIsKnownInAnExcerptToo(String excerpt) {
        assertThat(answers(read(excerpt))).containsExactly(125e6);
        assertThat(read(excerpt).findings()).extracting(Finding::code).containsExactly("server-side-output");
    }

    @Test
    void datagramsThatAllGotLostAreNoServersZero() {
        assertThat(answers(read("""
                [  5]   0.00-10.00  sec  1.16 GBytes  1.00 Gbits/sec  0.000 ms  0/863240 (0%)  sender
                [  5]   0.00-10.00  sec  0.00 Bytes  0.00 bits/sec  0.000 ms  0/0 (0%)  receiver
                """))).containsExactly(0.0);
    }

    @Test
    void aJobsLogShowsAnErrorOfPmixButNeedsNoResults() {
        assertThat(read("[alder:40] PMIX ERROR: ERROR in file gds_ds12_lock_pthread.c at line 168\n")
                        .findings())
                .extracting(Finding::code)
                .containsExactly("pmix-error");
        assertThat(read("alder:40:61 [0] NCCL INFO NET/OFI Selected Provider is efa\n")
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Using internal Network Socket, TCP",
        "Using network plugin IBext, RDMA",
        "Using network gIB, RDMA",
        "Using network NCCL RDMA Plugin v10, RDMA"
    })
    void knowsNcclsNetworksByTheirOldAndNewNames(String line, Transport.Kind kind) {
        assertThat(read("alder:40:61 [0] NCCL INFO " + line + "\n").log().transports())
                .extracting(Transport::kind)
                .containsExactly(kind);
    }

    private static List<Double> answers(ParsedOutput parsed) {
        return parsed.samples().stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .map(Sample::value)
                .toList();
    }

    private static ParsedOutput read(String text) {
        return SavedOutput.of(Tools.ALL, text).parsed();
    }
}
