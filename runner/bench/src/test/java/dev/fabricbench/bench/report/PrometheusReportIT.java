package dev.fabricbench.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.MadeUpSweep;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** metrics.prom under the real promtool and node_exporter. */
class PrometheusReportIT {
    @TempDir
    Path folder;

    @Test
    void promtoolFindsNothingWrong() throws IOException {
        for (Path file : written()) {
            Exec.Result check = Exec.of(Programs.onPath("promtool"), "check", "metrics")
                    .input(Files.readString(file))
                    .run();
            assertThat(check.assertSuccess().output()).isEmpty();
        }
    }

    @Test
    void nodeExporterServesTheFilesOfSeveralRunsSideBySide() throws IOException {
        Path collected = Files.createDirectory(folder.resolve("textfile"));
        for (Path file : written()) {
            Files.copy(file, collected.resolve(file.getParent().getFileName() + ".prom"));
        }
        String address = "127.0.0.1:" + freePort();
        Exec scrape = Exec.of(
                Programs.onPath("curl"), "--silent", "--fail", "--noproxy", "*", "http://" + address + "/metrics");

        try (Exec.Running exporter = Exec.of(
                        Programs.onPath("prometheus-node-exporter"),
                        "--web.listen-address=" + address,
                        "--collector.disable-defaults",
                        "--collector.textfile",
                        "--collector.textfile.directory=" + collected)
                .start()) {
            String served = await().atMost(Duration.ofMinutes(1))
                    .until(scrape::run, result -> result.exit() == 0)
                    .stdout();

            assertThat(exporter.output()).doesNotContain("level=error");
            assertThat(served).contains("node_textfile_scrape_error 0");
            assertThat(served.lines())
                    .anyMatch(
                            line -> line.matches("fabricbench_verdict.*playbook=\"acceptance\".*verdict=\"reject\"} 1"))
                    .anyMatch(line -> line.matches("fabricbench_node_blamed.*node=\"node2\".* 1"))
                    .anyMatch(
                            line -> line.matches(
                                    "fabricbench_bandwidth_bytes_per_second.*rail=\"mlx5_1\".*statistic=\"worst\".* 1.25e\\+10"))
                    .anyMatch(
                            line -> line.matches("fabricbench_figure.*metric=\"throughput\".*unit=\"steps/s\".* 12.5"));
        }
    }

    @Test
    void theSeriesDoNotGrowWithTheCluster() {
        assertThat(PrometheusReport.of(sweep(40)).lines())
                .hasSameSizeAs(PrometheusReport.of(sweep(4)).lines().toList());
    }

    private List<Path> written() {
        Metric own = new Metric("throughput", new Unit("steps/s"), Metric.Better.HIGHER);
        Reports.write(folder.resolve("plain"), ExampleRuns.wireToQuery(folder.resolve("plain")));
        Reports.write(folder.resolve("hostile"), ExampleRuns.hostile(folder.resolve("hostile")));
        Reports.write(
                folder.resolve("own"),
                new MadeUpRun(folder.resolve("own"), "custom")
                        .step("a \\ \"step\"")
                        .launch(
                                "rdma",
                                MadeUpRun.PAIR,
                                Proof.PROVEN,
                                List.of(MadeUpRun.sample("solve", null, own, 12.5)))
                        .finish());
        Reports.write(sweep(4));
        return Stream.of("plain", "hostile", "own", "4")
                .map(name -> folder.resolve(name).resolve("metrics.prom"))
                .toList();
    }

    private RunContent sweep(int nodes) {
        Path results = folder.resolve(Integer.toString(nodes));
        return RunContent.of(
                new MadeUpSweep(results, nodes, 2)
                        .rounds(3, (sender, receiver, rail, round) -> sender == 2 && rail == 1 ? 100 : 390)
                        .finish(MadeUpSweep.blame("node-slow", 2, 1)),
                results);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
