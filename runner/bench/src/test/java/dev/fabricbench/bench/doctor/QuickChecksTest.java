package dev.fabricbench.bench.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.doctor.QuickChecks.Mode;
import dev.fabricbench.bench.scripted.RequestBuilder;
import dev.fabricbench.bench.step.Benchmark;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Only what would stop this very benchmark refuses it. */
class QuickChecksTest extends MadeUpCluster {
    @BeforeEach
    void addAdapters() {
        useInfiniBand();
    }

    @Test
    void aTinyMemlockLimitRefusesRdmaButNeitherTcpNorASweep() {
        withMemlock(b, 65536);
        String warning = "warning memlock-limit b: 64 KiB";

        assertThatThrownBy(() -> check("rdma", Mode.REFUSE))
                .hasMessageContainingAll("nothing was launched", "FAIL b:", "[memlock-limit]", "-e quick_checks=warn");
        assertThat(check("rdma", Mode.WARN)).containsExactly(warning);
        assertThat(check("rdma", Mode.SKIP)).isEmpty();
        assertThat(check("tcp", Mode.REFUSE)).containsExactly(warning);
        assertThat(check("rdma", Mode.REFUSE, Optional.of(Pairing.ALL))).containsExactly(warning);
    }

    @Test
    void whatOnlySlowsABenchmarkWarns() {
        withMemlock(a, 64 << 20);
        b.port("mlx5_ib0", "rate", "200 Gb/sec (2X NDR)");

        assertThat(check("rdma", Mode.REFUSE))
                .containsExactly("warning link-rate-low b mlx5_ib0: 200 Gb/s", "warning memlock-limit a: 64 MiB");
    }

    @Test
    void aNodeInNoCommonPartitionRefusesRdma() {
        b.port("mlx5_ib0", "pkeys/0", "0x8042").port("mlx5_ib1", "pkeys/0", "0x8042");

        assertThatThrownBy(() -> check("rdma", Mode.REFUSE)).hasMessageContaining("[pkey-differs]");
    }

    @Test
    void aFaultOnAHostThatTheBenchmarkLeavesOutDoesNotCount() {
        withMemlock(c, 65536);

        assertThat(check("rdma", Mode.REFUSE)).isEmpty();
    }

    private List<String> check(String path, Mode mode) {
        return check(path, mode, Optional.empty());
    }

    private List<String> check(String path, Mode mode, Optional<Pairing> pairs) {
        StepRequest request = new RequestBuilder(Tools.named("ucx_perftest"), "-t tag_bw")
                .on(path)
                .pairs(pairs)
                .build();
        Cancellation cancellation = new Cancellation();
        return inShort(new QuickChecks(Benchmark.prepare(request, remotes(), cancellation), cancellation).run(mode));
    }
}
