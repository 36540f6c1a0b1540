package dev.fabricbench.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault in each stage: the run ends and says why, keeps what it measured, leaves nothing, and can be finished. */
class FaultsIT {
    record Case(Fault fault, Stage stage) {
        @Override
        public String toString() {
            return fault + "/" + stage;
        }
    }

    static final List<Case> QUICK = List.of(
            new Case(Fault.SECOND_RUN, Stage.SET_UP),
            new Case(Fault.NODE_REBOOTS, Stage.COPY),
            new Case(Fault.KILL, Stage.UNARCHIVE),
            new Case(Fault.NODE_REBOOTS, Stage.UCX),
            new Case(Fault.CONTROLLER_DISK_FILLS, Stage.UCX));

    /** These differ from the other stages only in what they could leave behind. */
    private static final Set<Stage> VARIANTS = Set.of(Stage.GET_URL, Stage.URI, Stage.UNARCHIVE, Stage.IMB);

    private static final Set<Fault> ABRUPT = Set.of(Fault.INT, Fault.KILL, Fault.NODE_REBOOTS);

    /** Narrows the long form, as in {@code FAULTS='PARTITION/.*'}. */
    private static final String CHOSEN = System.getenv().getOrDefault("FAULTS", ".*");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @FieldSource("QUICK")
    void survives(Case trial) throws IOException {
        Fault fault = trial.fault();
        Stage stage = trial.stage();
        try (Scene scene = new Scene(stage, folder)) {
            Instant struck = strike(fault, scene);
            List<Launch> finished = stage.isBenchmark() ? finishedLaunches(scene) : List.of();
            scene.awaitIdle("node1");
            if (fault == Fault.NODE_DIES) {
                scene.assertControllerTidy();
                return;
            }
            // A node that is cut off, or whose sshd is frozen, has to tidy up by itself.
            scene.awaitIdle("node2");
            assertInTime(trial + ": nodes idle", struck, fault.nodesIdleWithin());
            fault.repair(scene);
            assertThat(scene.delivered()).isIn(0L, Scene.PAYLOAD_BYTES);
            // After a loss of power that is left to the next run.
            if (fault != Fault.NODE_REBOOTS) {
                scene.assertTidy();
            }

            stage.release(scene);
            assertFinishes(scene, finished);
        }
    }

    @Tag("full")
    @Execution(ExecutionMode.CONCURRENT)
    @ParameterizedTest(name = "{0}")
    @MethodSource("theRest")
    void survivesEveryOther(Case trial) throws IOException {
        survives(trial);
    }

    static Stream<Case> theRest() {
        return Stream.of(Fault.values())
                .flatMap(fault -> Stream.of(Stage.values()).map(stage -> new Case(fault, stage)))
                .filter(trial -> !VARIANTS.contains(trial.stage()) || ABRUPT.contains(trial.fault()))
                .filter(trial -> trial.fault() != Fault.FABRIC_PARTITION || trial.stage() == Stage.UCX)
                .filter(trial -> trial.fault() != Fault.SUSPENSION
                        || trial.stage() == Stage.UCX
                        || trial.stage() == Stage.SET_UP)
                .filter(trial -> !QUICK.contains(trial) && trial.toString().matches(CHOSEN));
    }

    /** Returns the time of the fault, once the run has ended.  */
    private static Instant strike(Fault fault, Scene scene) {
        fault.prepare(scene);
        scene.stage().hold(scene);
        try (Exec.Running runner =
                scene.runnerInside(fault.wrapper(), scene.results()).start()) {
            scene.stage().awaitIn(scene, runner);
            Instant struck = Instant.now();
            fault.strike(scene, runner);
            Exec.Result result = runner.finish();
            assertInTime(fault + "/" + scene.stage() + ": run ended", struck, fault.runEndsWithin());
            fault.assertReported(scene.stage(), result);
            if (scene.stage().isBenchmark()) {
                assertKept(fault, RunFile.read(scene.results()), result.exit());
            }
            return struck;
        }
    }

    /** The first launch ends before any fault, and a full disk lets the second end too. */
    private static void assertKept(Fault fault, Run run, int exitCode) {
        assertThat(run.complete()).isEqualTo(exitCode == 0);
        assertThat(run.launches()).filteredOn(Launch::failed).hasSizeLessThan(2);
        assertThat(run.launches())
                .filteredOn(Launch::succeeded)
                .hasSizeGreaterThanOrEqualTo(fault == Fault.CONTROLLER_DISK_FILLS ? 2 : 1);
    }

    private static void assertFinishes(Scene scene, List<Launch> finished) {
        if (scene.results().toFile().exists()) {
            scene.runner(scene.results(), "--resume").run().assertSuccess();
        } else {
            scene.runner(scene.results()).run().assertSuccess();
        }
        if (scene.stage().isBenchmark()) {
            assertThat(RunFile.read(scene.results()).complete()).isTrue();
            assertThat(finishedLaunches(scene)).hasSize(3).containsAll(finished);
        } else {
            assertThat(scene.delivered()).isEqualTo(Scene.PAYLOAD_BYTES);
        }
        scene.awaitIdle("node2");
        scene.assertTidy();
    }

    private static List<Launch> finishedLaunches(Scene scene) {
        return RunFile.read(scene.results()).launches().stream()
                .filter(Launch::succeeded)
                .toList();
    }

    /** The test's own logins are in the time too, and on a busy machine they need room. */
    private static void assertInTime(String what, Instant struck, Optional<Duration> promised) {
        Duration taken = Duration.between(struck, Instant.now());
        System.out.println(what + " after " + taken.plusMillis(999).toSeconds() + " s");
        promised.ifPresent(limit -> assertThat(taken)
                .as(what)
                .isLessThan(limit.plus(limit.dividedBy(2)).plusSeconds(15)));
    }
}
