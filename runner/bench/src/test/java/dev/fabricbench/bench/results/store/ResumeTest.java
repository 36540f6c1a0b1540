package dev.fabricbench.bench.results.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.Verdict;
import dev.fabricbench.bench.results.Words;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A resumed run draws its conclusions anew. */
class ResumeTest {
    private static final String AT_LEAST = "path: rdma, metric: bandwidth, at_least: 380 Gb/s";
    private static final Finding MTU =
            Finding.error("mtu-differs", "Its MTU differs.", "Set it.").onHosts(List.of("node3"));

    @TempDir
    Path folder;

    @Test
    void aLaunchThatWasRepeatedWellNoLongerCounts() {
        Finding lost = Finding.error("node-lost", "Contact was lost.", "").onHosts(List.of("node2"));
        Run before = planned()
                .bandwidths("rdma", 390, 391)
                .launch("rdma", MadeUpRun.PAIR, Proof.UNKNOWN, List.of(), lost)
                .finish(false);
        Launch good = before.launches().get(0);
        Launch.Slot open = before.launches().get(2).slot().inRound(9);

        Recorder recorder = resume(before);
        recorder.begin(before.steps().get(0));
        recorder.record(new Launch(open, "", "", good.ending(), good.evidence(), good.samples(), List.of()));
        Run run = recorder.finish(true).orElseThrow();

        assertThat(before.findings()).extracting(Finding::code).contains("node-lost", "launch-failed");
        assertThat(run.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(run.findings()).isEmpty();
        assertThat(run.measurements().get(0).failed()).isZero();
        assertThat(Words.caveats(run))
                .singleElement()
                .asString()
                .contains(
                        "interrupted in step 'Large' after 3 launches",
                        "1 launch that had not succeeded was made again");
    }

    @Test
    void doctorsErrorStandsUntilDoctorNoLongerFindsIt() {
        MadeUpRun first = planned().bandwidths("rdma", 390, 391, 392);
        first.recorder().diagnose(List.of(MTU));
        Run before = first.finish();

        Recorder withoutDoctor = resume(before);
        withoutDoctor.begin(before.steps().get(0));
        assertThat(withoutDoctor.finish(true).orElseThrow().verdict()).isEqualTo(Verdict.REJECT);

        Recorder mended = resume(before);
        mended.diagnose(List.of());
        mended.begin(before.steps().get(0));
        Run run = mended.finish(true).orElseThrow();
        assertThat(run.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(Words.caveats(run)).last().asString().contains("no longer found: node3 [mtu-differs]");
    }

    @Test
    void aStepBeginsAnewWithANodeThatWasMended() {
        MadeUpRun first = planned().bandwidths("rdma", 100, 100, 100);
        first.recorder().diagnose(List.of(MTU));
        Run before = first.finish();

        Recorder recorder = resume(before);
        recorder.diagnose(List.of());
        Step step = recorder.begin(on(before.steps().get(0), "node1", "node2", "node3"));
        assertThat(recorder.launches(step)).isEmpty();
        recorder.record(before.launches().get(0));
        recorder.finish(false);

        Recorder again = resume(before);
        assertThat(again.launches(again.begin(step))).hasSize(1);
        assertThat(RunFile.read(folder).measurements().get(0).launches()).hasSize(1);
    }

    @Test
    void anyOtherChangeOfNodesIsRefused() {
        Run before = planned().bandwidths("rdma", 390).finish(false);

        assertThatThrownBy(() -> resume(before).begin(on(before.steps().get(0), "node1", "node2", "node3")))
                .hasMessageContaining("the nodes of step 'Large' have changed");
    }

    private MadeUpRun planned() {
        return new MadeUpRun(folder).planning(3, "rdma").step("Large", AT_LEAST);
    }

    private Recorder resume(Run run) {
        return Recorder.resume(folder, run.invocation());
    }

    private static Step on(Step step, String... hosts) {
        return new Step(
                step.name(),
                step.tool(),
                List.of(hosts),
                step.paths(),
                step.launches(),
                false,
                1,
                step.options(),
                step.expectations(),
                step.linkRates());
    }
}
