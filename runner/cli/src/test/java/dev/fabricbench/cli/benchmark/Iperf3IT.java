package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real iperf3, on a lab whose fabric is limited to 200 Mbit/s. */
class Iperf3IT extends SharedLab {
    private static final double FABRIC_RATE = 25e6;

    @BeforeAll
    static void start() {
        Programs.onPath("iperf3");
        lab = TestLab.start(LabSpec.of(2).withRate("ib0=200mbit").withRate("eth0=100mbit"));
    }

    @Test
    void thePlaybookProvesEachTcpPathAndRecordsTheVersion() {
        run.playbook("iperf3", "-e", "launches=1").run().assertSuccess();

        assertThat(run.stored().measurements())
                .extracting(Measurement::step, Measurement::path, Measurement::proof)
                .containsOnly(
                        tuple("One TCP stream", "fabric-tcp", Proof.PROVEN),
                        tuple("One TCP stream", "tcp", Proof.PROVEN),
                        tuple("Parallel TCP streams", "fabric-tcp", Proof.PROVEN),
                        tuple("Parallel TCP streams", "tcp", Proof.PROVEN));
        assertThat(run.stored().measurements())
                .filteredOn(
                        measurement -> measurement.metric().equals(Metric.BANDWIDTH) && measurement.variant() == null)
                .hasSize(4)
                .allSatisfy(received -> assertThat(received.median()).isBetween(FABRIC_RATE / 100, FABRIC_RATE * 1.1));
        assertThat(run.stored().nodes())
                .allSatisfy(node -> assertThat(node.versions().get("iperf3")).startsWith("3."));
    }

    @Test
    void runsInReverseWithTunedBuffersUnderACommandPrefix() throws IOException {
        lab.nodes().forEach(node -> lab.output(node, "mkdir 'an image' && ln -s /usr/bin/iperf3 'an image/inside'"));
        String variables = "{iperf3_command_prefix: \"env -C 'an image'\", iperf3_path: ./inside}";

        run.step("tool: iperf3, args: --time=1 -R, paths: tcp-tuned, launches: 1", "-e", variables)
                .run()
                .assertSuccess();

        assertThat(run.onlyLaunch().command()).contains("env -C 'an image' ./inside -s -1 ", " -w ");
        assertThat(run.stored().measurements()).extracting(Measurement::proof).containsOnly(Proof.PROVEN);
    }
}
