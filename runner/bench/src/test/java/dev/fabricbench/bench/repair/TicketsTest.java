package dev.fabricbench.bench.repair;

import static dev.fabricbench.bench.results.MadeUpRun.GBIT;
import static dev.fabricbench.bench.results.MadeUpRun.LARGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.PortRecord;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketsTest {
    @TempDir
    Path folder;

    @Test
    void aTicketHasAllThatAVendorNeeds() throws IOException {
        MadeUpRun made = new MadeUpRun(folder).step("Pairs", "perftest", List.of("a", "b", "c", "d"), true);
        PortRecord port = new PortRecord(
                "mlx5_ib1",
                "InfiniBand",
                "ACTIVE",
                "MT4129",
                "MT_0000000838",
                "a088:c203:0000:0010",
                null,
                "0000:1b:00.0",
                "28.39.1002",
                0,
                400 * GBIT,
                400 * GBIT);
        made.recorder()
                .describe(List.of(
                        new HostRecord("c", "azure", "ND96", "eastus", "vm-77", Map.of(), Map.of(), List.of(port))));
        record(made, "a", "b", "mlx5_ib1", 390, 0);
        record(made, "c", "a", "mlx5_ib1", 188, 30);
        record(made, "b", "c", "mlx5_ib1", 191, 12);
        record(made, "c", "b", "mlx5_ib0", 77, 0);
        record(made, "c", "d", "mlx5_ib1", 55, 0);
        made.recorder().observe(slow("c").onDevices(List.of("mlx5_ib1")));
        made.recorder().observe(slow("d"));

        assertThat(written(made.finish(), Map.of()).fileOf("c"))
                .content()
                .containsSubsequence("# c: node-slow", "Slow with &lt;b&gt;all&lt;/b&gt;", "| Instance id | vm-77 |")
                .containsSubsequence("a088:c203:0000:0010", "0000:1b:00.0", "28.39.1002", "400 Gb/s")
                .contains("| mlx5_ib1 | symbol_error | 42 | 500 |")
                .containsSubsequence("188 Gb/s", "````\nib_write_bw a\n", "191 Gb/s", "without this node", "390 Gb/s")
                .as("another rail, and another bad node")
                .doesNotContain("77.0 Gb/s", "55.0 Gb/s");
    }

    @Test
    void aNodeThatNeverAnsweredHasTheInventorysIdAndAFileWithinTheFolder() {
        MadeUpRun made = new MadeUpRun(folder).step("Pairs").bandwidths("rdma", 390);
        made.recorder().observe(slow("../c"));

        Tickets tickets =
                written(made.finish(), Map.of("../c", new HostRecord("../c", "aws", null, null, "i-9", Map.of())));

        assertThat(tickets.fileOf("../c"))
                .hasParent(folder.resolve("tickets"))
                .content()
                .contains("i-9");
    }

    @Test
    void aLaunchThatFailsBlamesNoneOfItsHosts() {
        Finding crash = Finding.error("rank-killed", "A rank died.", "Look.").onHosts(MadeUpRun.PAIR);
        Run run = new MadeUpRun(folder)
                .step("PingPong")
                .launch("rdma", MadeUpRun.PAIR, Proof.UNKNOWN, List.of(), crash)
                .finish();

        assertThat(written(run, Map.of()).folder()).doesNotExist();
    }

    private Tickets written(Run run, Map<String, HostRecord> listed) {
        Tickets tickets = new Tickets(folder);
        tickets.write(run, Blame.of(run), listed);
        return tickets;
    }

    private static Finding slow(String host) {
        return Finding.error("node-slow", "Slow with <b>all</b> partners.", "Replace it.")
                .onHosts(List.of(host));
    }

    private void record(MadeUpRun run, String from, String to, String device, double gigabits, long errors)
            throws IOException {
        String log = from + to + ".log";
        Files.writeString(folder.resolve(log), "ib_write_bw " + to + "\n```\n");
        run.recorder()
                .record(new Launch(
                        new Launch.Slot("Pairs", "perftest", "rdma", 1, List.of(from, to), List.of(device), 2, false),
                        "ib_write_bw " + to,
                        log,
                        new Launch.Ending(Launch.Outcome.SUCCEEDED, Instant.EPOCH, 1, 0, false, null),
                        Evidence.unknown("no counters")
                                .withPortEvents(
                                        errors == 0
                                                ? List.of()
                                                : List.of(new Evidence.PortEvent(
                                                        "c", device, "symbol_error", errors, 500))),
                        List.of(MadeUpRun.sample("write", LARGE, Metric.BANDWIDTH, gigabits * GBIT)),
                        List.of()));
    }
}
