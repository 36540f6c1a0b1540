package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Proof;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest {
    @Test
    void estimatesTheTimeLeftFromTheLaunchesSoFar(@TempDir Path folder) {
        List<Launch> launches = new MadeUpRun(folder)
                .step("Large")
                .bandwidths("rdma", 391)
                .launch("tcp", MadeUpRun.PAIR, Proof.UNKNOWN, List.of())
                .finish()
                .launches();
        AtomicLong clock = new AtomicLong();
        Progress progress = new Progress(
                "Large",
                Map.of("rdma", 2L, "tcp", 1L),
                () -> clock.getAndAdd(Duration.ofSeconds(90).toNanos()));

        assertThat(progress.finished(launches.get(0)))
                .isEqualTo("Large 1/3 rdma: 391 Gb/s, proven; 2 launches and about 3 min left");
        assertThat(progress.finished(launches.get(1))).isEqualTo("Large 2/3 tcp: failed; 1 launch and about 90 s left");
        assertThat(progress.finished(launches.get(0))).isEqualTo("Large 3/3 rdma: 391 Gb/s, proven");
    }

    @Test
    void weighsEachPathByItsOwnLaunches(@TempDir Path folder) {
        List<Launch> launches = new MadeUpRun(folder)
                .step("Shuffle")
                .bandwidths("rdma", 391)
                .bandwidths("tcp", 9)
                .finish()
                .launches();
        AtomicLong clock = new AtomicLong();
        Progress progress = new Progress("Shuffle", Map.of("rdma", 1L, "tcp", 2L), clock::get);

        progress.finished(lasting(9, launches.get(0)));
        clock.set(Duration.ofSeconds(430).toNanos());

        assertThat(progress.finished(lasting(419, launches.get(1)))).endsWith("1 launch and about 7 min left");
    }

    private static Launch lasting(double seconds, Launch launch) {
        Launch.Ending ending =
                new Launch.Ending(Launch.Outcome.SUCCEEDED, launch.ending().started(), seconds, 0, false, null);
        return new Launch(
                launch.slot(), launch.command(), launch.raw(), ending, launch.evidence(), launch.samples(), List.of());
    }
}
