package dev.fabricbench.bench.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParsersTest {
    private static final Map<String, String> TOOLS = Map.of("rapidsmpf", "shuffle", "cudf-polars", "pdsh");

    /** The expected values are the printed ones times the unit that each tool's source uses. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imb          | field/imb/pingpong-2021.6-roce.txt                    | PingPong bandwidth at 4 MiB                        | 11993.04 | 1e6
            imb          | field/imb/pingpong-4.0-mib.txt                        | PingPong bandwidth at 4 MiB                        | 5924.16  | 1048576
            imb          | field/imb/sendrecv-2.3-warnings-interleaved.txt       | Sendrecv bandwidth on 16 ranks at 64 KiB           | 217.43   | 1048576
            imb          | field/imb/allreduce-2018-144ranks.txt                 | Allreduce latency (t_avg) on 144 ranks at 8 B      | 11.69    | 1e-6
            imb          | field/imb/barrier-2019u6-multi.txt                    | Barrier latency (t_avg) on 4 ranks                 | 91.24    | 1e-6
            imb          | lab/imb-no-such-interface.txt                         | PingPong latency at 2 B                            | 4.66     | 1e-6
            ucx_perftest | field/ucx_perftest/tag_bw-cuda-efa-srd.txt            | ucx_perftest bandwidth                             | 45394.37 | 1048576
            ucx_perftest | field/ucx_perftest/tag_bw-typical-column-roce.txt     | ucx_perftest bandwidth                             | 4565.44  | 1048576
            ucx_perftest | lab/ucx-1.13-tag_lat-empty-last-interval.txt          | ucx_perftest latency                               | 6039.880 | 1e-6
            shuffle      | field/rapidsmpf/bench_shuffle-2025-means-excerpt.txt  | bench_shuffle bandwidth (global) on 8 ranks        | 38.62    | 1073741824
            pdsh         | field/cudf-polars/pdsds-stdout.txt                    | Query 17 time (cold)                               | 1.3267   | 1
            osu          | field/osu/latency-5.6.2-ib.txt                        | osu_latency latency at 4 MiB                       | 351.21   | 1e-6
            osu          | field/osu/bibw-7.1.txt                                | osu_bibw bandwidth at 4 MiB                        | 18822.70 | 1e6
            osu          | field/osu/mbw_mr-5.6.2-ib.txt                         | osu_mbw_mr bandwidth on 8 ranks at 4 MiB           | 12074.60 | 1e6
            osu          | field/osu/allreduce-7.0-cuda-full.txt                 | osu_allreduce latency (avg) at 16 MiB              | 8630.58  | 1e-6
            nccl-tests   | field/nccl-tests/all_reduce-2.17.6-last-row-only.txt  | all_reduce_perf bandwidth (busbw) on 8 ranks at 8 GiB | 162.69 | 1e9
            nccl-tests   | field/nccl-tests/alltoall-old-columns.txt             | nccl-tests bandwidth (busbw) on 8 ranks at 8 GiB   | 224.31   | 1e9
            perftest     | field/perftest/ib_write_bw-mb-client-and-server.txt   | ib_write_bw bandwidth at 8 MiB                     | 24056.72 | 1048576
            perftest     | field/perftest/ib_write_bw-gbits-duration.txt         | ib_write_bw bandwidth at 64 KiB                    | 92.57    | 125e6
            perftest     | field/perftest/ib_read_lat-cpu-frequency-warning.txt  | ib_read_lat latency (t_typical) at 2 B             | 1.90     | 1e-6
            iperf3       | field/iperf3/tcp-3.6.json                             | iperf3 bandwidth                                   | 431025375.95566869 | 0.125
            iperf3       | lab/iperf3-3.12-two-streams.txt                       | iperf3 bandwidth                                   | 200      | 125e3
            imb          | made/imb-old-megabyte.txt             | PingPong bandwidth at 2 MiB                           | 6250     | 1048576
            osu          | made/osu-bw.txt                       | osu_bw bandwidth at 256 KiB                           | 23108.56 | 1e6
            osu          | made/osu-latency.txt                  | osu_latency latency at 1 B                            | 1.43     | 1e-6
            osu          | made/osu-mbw_mr.txt                   | osu_mbw_mr bandwidth on 6 ranks at 2 KiB              | 14336    | 1e6
            osu          | made/osu-allreduce.txt                | osu_allreduce latency (avg) at 8 KiB                  | 40.26    | 1e-6
            nccl-tests   | made/nccl-tests-all_reduce.txt        | all_reduce_perf bandwidth (busbw) on 4 ranks at 1 GiB | 48       | 1e9
            nccl-tests   | made/nccl-tests-old-columns.txt       | nccl-tests bandwidth (busbw) at 1 MiB                 | 10       | 1e9
            nccl-tests   | made/nccl-tests-all_gather.json       | all_gather_perf bandwidth (busbw) on 4 ranks at 32 MiB | 30      | 1e9
            perftest     | made/perftest-write_bw.txt            | ib_write_bw bandwidth at 1 MiB                        | 23000    | 1048576
            perftest     | made/perftest-read_bibw.txt           | ib_read_bibw bandwidth at 64 KiB                      | 367      | 125e6
            perftest     | made/perftest-send_lat.txt            | ib_send_lat latency (t_typical) at 8 B                | 1.27     | 1e-6
            perftest     | made/perftest-write_bw.json           | ib_write_bw bandwidth at 1 MiB                        | 184.55   | 125e6
            perftest     | made/perftest-read_bw-unquoted.json   | ib_read_bw bandwidth at 64 KiB                        | 11250    | 1048576
            perftest     | made/perftest-write_lat.json          | ib_write_lat latency (t_typical) at 2 B               | 1.11     | 1e-6
            shuffle      | made/shuffle-two-ranks.txt            | bench_shuffle bandwidth (global)                      | 16       | 1073741824
            pdsh         | made/pdsh-console.txt                 | Query 5 time (warm)                                   | 3.75     | 1
            pdsh         | made/pdsh-records.json                | Query 9 time (cold) on 4 ranks                        | 12.5     | 1
            iperf3       | made/iperf3-stream.json               | iperf3 bandwidth                                      | 8.72e9   | 0.125
            iperf3       | lab/iperf3-3.12-timestamps.txt        | iperf3 bandwidth                                      | 40.7     | 125e3
            iperf3       | lab/iperf3-3.12-reverse.txt           | iperf3 bandwidth                                      | 40.9     | 125e3
            """)
    void givesEachToolsAnswerOnceInStoredUnits(String tool, String sample, String figure, double printed, double unit) {
        ParsedOutput parsed = Samples.parse(tool, sample);

        assertThat(parsed.samples())
                .filteredOn(one -> one.role() == Sample.Role.PRIMARY
                        && one.figure().toString().equals(figure))
                .singleElement()
                .satisfies(one -> {
                    assertThat(one.printed().value()).isEqualTo(printed);
                    assertThat(one.value()).isCloseTo(printed * unit, withinPercentage(1e-9));
                });
    }

    /** A spot of the index is {@code benchmark|ranks|bytes|column|value|unit}. */
    @Test
    void findsEverySpotOfTheFieldSamplesIndex() throws IOException {
        List<String[]> files = Files.readAllLines(Project.fieldSamples().resolve("index.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(file -> Tools.names().contains(TOOLS.getOrDefault(file[1], file[1])))
                .toList();

        assertThat(files).hasSizeGreaterThan(30).allSatisfy(file -> {
            ParsedOutput parsed = Samples.parse(TOOLS.getOrDefault(file[1], file[1]), "field/" + file[0]);
            assertThat(parsed.findings()).as(file[0]).noneMatch(Finding::isError);
            Stream.of(file)
                    .skip(3)
                    .limit(3)
                    .filter(spot -> !spot.isEmpty())
                    .map(spot -> spot.split("\\|", -1))
                    .forEach(spot -> assertThat(parsed.samples())
                            .as("%s %s", file[0], List.of(spot))
                            .anyMatch(sample -> sample.printed().value() == Double.parseDouble(spot[4])
                                    && (spot[2].equals("-") || spot[2].equals(String.valueOf(sample.bytes())))
                                    && (!spot[1].matches("\\d+") || spot[1].equals(String.valueOf(sample.ranks())))));
        });
    }

    @Test
    void everyGoodRunOfOursIsUsableAndHasNoFindings() {
        List<Samples.Saved> good = Samples.ours().stream()
                .filter(saved -> !saved.name().matches(".*(failed|killed|bad-|one-rank|server).*"))
                .toList();

        assertThat(good).extracting(Samples.Saved::tool).containsAll(Tools.names());
        assertThat(good).hasSizeGreaterThan(20).allSatisfy(saved -> {
            ParsedOutput parsed = saved.parse(saved.text());
            assertThat(parsed.usable()).as(saved.name()).isTrue();
            assertThat(parsed.findings()).as(saved.name()).isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imb          | lab/imb-pingpong-wrong-interface.txt                      | [tcp/eth0]
            ucx_perftest | lab/ucx-1.13-tag_bw.txt                                   | [tcp/ib0]
            ucx_perftest | lab/ucx-1.22-proto-info.txt                               | [tcp/ib0]
            ucx_perftest | lab/ucx-1.22-failed-no-rc.txt                             | []
            ucx_perftest | field/ucx_perftest/am_bw-1.12-ep_cfg-tcp-excerpt.txt      | [tcp/lo]
            nccl-tests   | field/nccl-tests/init-net-ib-excerpt.txt                  | [IB/mlx5_0]
            nccl-tests   | field/nccl-tests/all_reduce-efa-tagged-output.txt         | [efa]
            nccl-tests   | field/failures/nccl-silent-socket-fallback.txt            | [Socket/bond0]
            perftest     | field/perftest/ib_write_bw-mib-cuda.txt                   | [RC/mlx5_0]
            nccl-tests   | made/nccl-tests-all_reduce.txt                            | [IB/mlx5_4]
            perftest     | made/perftest-write_bw.txt                                | [RC/mlx5_6]
            perftest     | made/perftest-read_bw-unquoted.json                       | [RC/mlx5_6]
            """)
    void namesOnlyTheTransportsThatWereUsed(String tool, String sample, String transports) {
        assertThat(Samples.parse(tool, sample).log().transports()).hasToString(transports);
    }

    @Test
    void readsWhereRanksRanAndWhetherGpuDirectWasUsed() {
        assertThat(Samples.parse("imb", "lab/imb-pingpong-same-node.txt").log().rankHosts())
                .containsExactly("node1");
        assertThat(Samples.parse("nccl-tests", "field/nccl-tests/init-efa-gdrdma-excerpt.txt")
                        .log()
                        .gpuDirect())
                .isEqualTo(GpuDirect.AVAILABLE);
        assertThat(Samples.parse("nccl-tests", "field/nccl-tests/all_reduce-efa-tagged-output.txt")
                        .log()
                        .gpuDirect())
                .isEqualTo(GpuDirect.STAGED);
    }

    @Test
    void aShuffleIsAsFastAsItsSlowestRank() {
        List<Sample> times =
                Samples.parse("shuffle", "field/rapidsmpf/bench_shuffle-4ranks-gb200.txt").samples().stream()
                        .filter(sample -> sample.metric().equals(Metric.TIME) && sample.role() != Sample.Role.DETAIL)
                        .toList();

        assertThat(times)
                .hasSize(5)
                .filteredOn(sample -> sample.role() == Sample.Role.PRIMARY)
                .extracting(Sample::value)
                .containsExactly(times.stream().mapToDouble(Sample::value).max().orElseThrow());
    }

    /** Made by hand, after the tool's source. */
    @Test
    void aQueryThatFailedOrAnsweredWronglyGivesNoTime() {
        String json = """
                {"n_workers": 4, "records": {"9": [
                  {"iteration": 0, "duration": 7.94, "validation_result": {"status": "Passed"}, "status": "success"},
                  {"iteration": 1, "duration": 0.1, "validation_result": {"status": "Failed"}, "status": "success"},
                  {"iteration": 2, "status": "error", "traceback": "MemoryError"}]}}""".replace("\n", "");

        ParsedOutput parsed = Tools.named("pdsh").reader().read(json + "\n", ParseHints.NONE);

        assertThat(parsed.samples()).extracting(Sample::value).containsExactly(7.94);
        assertThat(parsed.findings()).extracting(Finding::code).containsExactly("query-wrong-answer", "query-failed");
        assertThat(parsed.usable()).isFalse();
    }

    /** Made by hand, after the tool's source. */
    @Test
    void readsOsuTablesWithoutASizeOrWithSeveralTimes() {
        ParsedOutput parsed = Tools.named("osu").reader().read("""
                # OSU MPI Barrier Latency Test v7.3
                # Avg Latency(us)
                             2.31
                # OSU MPI Non-blocking Allreduce Latency Test v7.3
                # Size           Overall(us)       Compute(us)    Pure Comm.(us)        Overlap(%)
                4                       9.10              5.20              4.80             18.75
                """, ParseHints.NONE);

        assertThat(parsed.samples())
                .extracting(sample -> sample.figure() + " " + sample.printed().value())
                .containsExactly(
                        "osu_barrier latency (avg) 2.31",
                        "osu_iallreduce latency (overall) at 4 B 9.1",
                        "osu_iallreduce latency (compute) at 4 B 5.2",
                        "osu_iallreduce latency (pure comm.) at 4 B 4.8");
    }

    @ParameterizedTest
    @CsvSource({
        "MPI_Put Bandwidth, osu_put_bw",
        "MPI_Put-CUDA Bi-directional Bandwidth, osu_put_bibw",
        "MPI_Get Latency, osu_get_latency",
        "MPI_Get_accumulate latency, osu_get_acc_latency",
        "MPI-CUDA Bandwidth, osu_bw"
    })
    void tellsOsusOneSidedProgramsByTheirTitles(String title, String program) {
        String output = "# OSU " + title + " Test v7.5\n# Size Latency (us)\n8 1.25\n";

        assertThat(Tools.named("osu").reader().read(output, ParseHints.NONE).samples())
                .extracting(sample -> sample.figure().benchmark())
                .containsExactly(program);
    }

    /** Made by hand, after the tool's source. */
    @Test
    void keepsImbsTwoModesApart() {
        String table = """
                # Benchmarking Unidir_put
                # #processes = 2
                #    MODE: %s
                #bytes #repetitions t[usec] Mbytes/sec
                1000 100 %s
                """;

        ParsedOutput parsed = Tools.named("imb")
                .reader()
                .read(
                        table.formatted("NON-AGGREGATE", "4.00 250.00") + table.formatted("AGGREGATE", "1.00 1000.00"),
                        ParseHints.NONE);

        assertThat(parsed.samples())
                .extracting(sample ->
                        sample.figure().measure() + " " + sample.printed().value())
                .containsExactly(
                        "latency (non-aggregate) 4.0",
                        "bandwidth (non-aggregate) 250.0",
                        "latency 1.0",
                        "bandwidth 1000.0");
    }

    /** Made by hand: two tests in one file, as a script leaves them. */
    @Test
    void readsEachUcxTableByItsOwnHeading() {
        ParsedOutput parsed = Tools.named("ucx_perftest").reader().read("""
                | Message size: 8       |
                |       |              | latency (usec) | bandwidth (MB/s) | message rate (msg/s) |
                | Stage | # iterations |
                Final: 1000 1.500 1.600 1.600 4.77 4.77 625000 625000
                | Message size: 1048576 |
                |       |              | overhead (usec) | bandwidth (MB/s) | message rate (msg/s) |
                | Stage | # iterations |
                Final: 1000 0.200 50.000 50.000 20000.00 20000.00 20000 20000
                """, ParseHints.NONE);

        assertThat(parsed.samples())
                .filteredOn(sample -> sample.role() == Sample.Role.PRIMARY)
                .extracting(sample -> sample.figure() + " " + sample.printed().value())
                .containsExactly("ucx_perftest latency 1.6", "ucx_perftest bandwidth 20000.0");
    }

    @Test
    void readsPastOpenMpisTimeStamps() {
        assertThat(ToolOutput.of("Tue Mar  3 10:15:00 2026[1,0]<stdout>:8 1.25\n")
                        .lines())
                .containsExactly("8 1.25");
    }

    /** Made by hand, after the tool's source. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            [PRINT:%d:0]                            ; ''
            [%d:PRINT:0:2026-03-04 10:15:00.1]      ; '| local comm: 1 GiB/s '
            """)
    void waitsForEveryRankOfAShuffleInAnyRelease(String prefix, String extra) {
        String line = prefix + " means: %d s " + extra
                + "| local throughput: 2 GiB/s | global throughput: 4 GiB/s | nranks: 2\n";

        assertThat(Tools.named("shuffle")
                        .reader()
                        .read(line.formatted(0, 3), ParseHints.NONE)
                        .complete())
                .isFalse();
        assertThat(Tools.named("shuffle")
                        .reader()
                        .read(line.formatted(0, 3) + line.formatted(1, 5), ParseHints.NONE)
                        .samples())
                .filteredOn(sample ->
                        sample.role() == Sample.Role.PRIMARY && sample.metric().equals(Metric.TIME))
                .extracting(Sample::value)
                .containsExactly(5.0);
    }

    /** Made by hand: a container's host name can begin with digits. */
    @Test
    void ncclsLogTakesNoRowWithIt() {
        ParsedOutput parsed = Tools.named("nccl-tests").reader().read("""
                #  size  count   type  redop  root   time  algbw  busbw  #wrong   time  algbw  busbw  #wrong
                42f0c3a1d9be:7:7 [0] NCCL INFO Connected all rings
                   4096   1024  float    sum    -142f0c3a1d9be:7:9 [0] NCCL INFO Connected all trees
                   20.48   0.20   0.30       0  40.96   0.10   0.15       0
                """, ParseHints.NONE);

        assertThat(parsed.samples())
                .hasSize(6)
                .allMatch(sample -> Long.valueOf(4096).equals(sample.bytes()));
    }

    /** Made by hand: a root of 0 must not pass for a time. */
    @Test
    void readsNcclColumnsByTheirHeadings() {
        ParsedOutput parsed = Tools.named("nccl-tests").reader().read("""
                #  size  count   type  redop  root   time  algbw  busbw  #wrong   time  algbw  busbw  #wrong
                   4096   1024  float   none     0  20.48   0.20   0.30       0  40.96   0.10   0.15       0
                """, ParseHints.NONE);

        assertThat(parsed.samples())
                .extracting(sample -> sample.printed().value())
                .containsExactly(20.48, 0.2, 0.3, 40.96, 0.1, 0.15);
    }
}
