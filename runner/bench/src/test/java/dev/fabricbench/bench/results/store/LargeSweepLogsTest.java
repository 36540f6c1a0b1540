package dev.fabricbench.bench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.RunSchema;
import dev.fabricbench.bench.results.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeSweepLogsTest {
    private static final List<String> HOSTS =
            IntStream.range(0, 40).mapToObj(MadeUpSweep::host).toList();

    @TempDir
    Path folder;

    @Test
    void routineLogsArePackedAndASlowLaunchKeepsItsOwn() throws IOException {
        Recorder recorder = sweep(HOSTS);
        List<Launch> round = List.of(launch(recorder, 0, 390), launch(recorder, 1, 389), launch(recorder, 2, 190));

        List<Launch> stored = recorder.record(round);

        assertThat(RunSchema.checked(folder).launches()).isEqualTo(stored).endsWith(round.get(2));
        assertThat(stored).map(RawLogs::isPacked).containsExactly(true, true, false);
        assertThat(stored.get(0).samples())
                .containsExactly(round.get(0).samples().get(0));
        assertThat(folder.resolve("raw").toFile().list())
                .containsExactlyInAnyOrder(
                        "rounds", "0003-imb-rdma-node2-node3.log", "0003-imb-rdma-node2-node3.server.log");
        try (InputStream packed = new GZIPInputStream(
                Files.newInputStream(folder.resolve(stored.get(0).raw())))) {
            assertThat(new String(packed.readAllBytes(), UTF_8))
                    .containsSubsequence(
                            "==> 0001-imb-rdma-node0-node1.log <==", "output 0", "server 0", "output 1", "server 1");
        }
    }

    @Test
    void aSmallSweepKeepsEverything() throws IOException {
        Recorder recorder = sweep(HOSTS.subList(0, 32));
        List<Launch> round = List.of(launch(recorder, 0, 390), launch(recorder, 1, 389));

        assertThat(recorder.record(round)).isEqualTo(round);
        assertThat(folder.resolve(round.get(0).raw())).hasContent("output 0");
    }

    @Test
    void foldersStaySmall() {
        Recorder recorder = sweep(HOSTS);

        assertThat(IntStream.range(0, 1001)
                        .mapToObj(launch -> Path.of(recorder.newRawFile(slot(0)))
                                .getParent()
                                .toString())
                        .collect(groupingBy(Function.identity(), counting())))
                .containsOnly(entry("raw", 500L), entry("raw/001", 500L), entry("raw/002", 1L));
    }

    private Recorder sweep(List<String> hosts) {
        return new MadeUpRun(folder).step("Pairs", "imb", hosts, true).recorder();
    }

    private Launch launch(Recorder recorder, int sender, double gigabits) throws IOException {
        String log = recorder.newRawFile(slot(sender));
        Files.writeString(folder.resolve(log), "output " + sender);
        Files.writeString(folder.resolve(log.replace(".log", ".server.log")), "server " + sender);
        Sample main = MadeUpRun.sample("PingPong", 8L, Metric.BANDWIDTH, gigabits * MadeUpRun.GBIT);
        Sample minor = new Sample(
                new Figure("PingPong", 2, 8L, Metric.BANDWIDTH, "peak"), 1, main.printed(), Sample.Role.SECONDARY);
        return new Launch(
                slot(sender),
                "mpirun",
                log,
                new Launch.Ending(Launch.Outcome.SUCCEEDED, Instant.EPOCH, 1, 0, false, null),
                new Evidence(Proof.PROVEN, "8 GB on mlx5_0", 8L, List.of(), List.of(), null),
                List.of(main, minor),
                List.of());
    }

    private static Launch.Slot slot(int sender) {
        return new Launch.Slot(
                "Pairs",
                "imb",
                new MeasurementKey("rdma", HOSTS.subList(sender, sender + 2), List.of("mlx5_0"), 2),
                1,
                false,
                1);
    }
}
