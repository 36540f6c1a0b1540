package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Limited links give known answers, whatever a tool means by "MB". */
class LinkRateIT extends SharedLab {
    private static final double SLOW_LINK = 200e6 / 8;

    @BeforeAll
    static void startLab() {
        lab = TestLab.start(LabSpec.of(2).withRate("ib0=800mbit").withRate("eth0=200mbit"));
    }

    @Test
    void imbReportsTheRateInBytesASecond() throws IOException {
        Programs.conda("impi", "IMB-MPI1");

        run.step("tool: imb, args: pingpong -msglog 24:24 -iter 1 -zero_size off, paths: tcp, launches: 1")
                .run()
                .assertSuccess();

        assertThat(run.bandwidth("tcp").median()).isCloseTo(SLOW_LINK, withinPercentage(4));
    }

    @Test
    void ucxPerftestReportsTheRateAndALinkFourTimesAsFastIsAccepted() throws IOException {
        String expect = "{path: tcp, metric: bandwidth, at_least: 80% of link}";

        run.step("tool: ucx_perftest, args: -t tag_bw -s 4194304 -n 16 -w 1, launches: 3, expect: [" + expect + "]")
                .run()
                .assertSuccess();

        assertThat(run.bandwidth("tcp").median()).isCloseTo(SLOW_LINK, withinPercentage(4));
        assertThat(run.stored().measurements()).allMatch(measurement -> measurement.proof() == Proof.PROVEN);
        assertThat(run.stored().comparisons())
                .filteredOn(comparison -> comparison.metric().equals(Metric.BANDWIDTH))
                .singleElement()
                .satisfies(comparison -> assertThat(comparison.speedup()).isCloseTo(4, withinPercentage(10)));
        assertThat(run.stored().verdict()).isEqualTo(Verdict.ACCEPT);
    }
}
