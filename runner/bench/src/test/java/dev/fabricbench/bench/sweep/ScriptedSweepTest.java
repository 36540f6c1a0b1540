package dev.fabricbench.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.VerdictText;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real step meets faults that are not a matter of speed, and traffic patterns. */
class ScriptedSweepTest {
    @TempDir
    Path folder;

    private final ScriptedSweep sweep = new ScriptedSweep(6, 2, 1);

    @Test
    void theVerdictNamesTheSwitchThatASweepHasFoundSlow() {
        FabricModel fabric = new FabricModel(1);
        fabric.limit(shot -> Simulation.crosses(2, 4).test(shot) ? 0.5 : 1);

        Run run = new ScriptedSweep(12, 1, 1, fabric).underLeavesOf(4).run(folder, Pairing.USUAL);

        assertThat(VerdictText.of(RunContent.of(run, folder)).reason())
                .containsPattern("^At fault, with no node to blame: [^.]* leaf2 [^.]*\\[switch-slow]");
    }

    @Test
    void aLinkThatGoesDownOnceRejects() {
        sweep.before(3, () -> sweep.cluster.host("node2").count("mlx5_1", "link_downed", 1));

        assertThat(errors()).containsExactly("link-flap node2 mlx5_1");
    }

    @Test
    void symbolErrorsRejectPastTheirRateAndAFewOnlyWarn() {
        sweep.before(3, () -> sweep.cluster.host("node2").count("mlx5_0", "symbol_error", 500))
                .before(4, () -> sweep.cluster.host("node5").count("mlx5_0", "symbol_error", 2));

        Run run = sweep.run(folder, Pairing.USUAL);

        assertThat(ScriptedSweep.errors(run)).containsExactly("port-errors node2 mlx5_0");
        assertThat(Simulation.inShort(run.findings())).contains("port-errors node5 mlx5_0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"probe.sh", "counters.sh", "locate.sh"})
    void aNodeOnWhichAProbeFailsIsNamedAndTheRestIsSwept(String script) {
        sweep.cluster.host("node4").fail(script);

        Run run = sweep.run(folder, Pairing.USUAL);

        assertThat(ScriptedSweep.blamed(run)).containsExactly("n4");
        assertThat(run.launches().stream()
                        .filter(Launch::succeeded)
                        .map(launch -> launch.slot().key())
                        .distinct())
                .hasSize(2 * 5 * 4);
    }

    @Test
    void aNodeWithoutTheToolIsNamed() {
        sweep.cluster.host("node4").lackTools();

        assertThat(errors()).containsExactly("node-unusable node4");
    }

    @Test
    void aNodeThatRebootsIsAcceptedOnceTheResumedRunHasMeasuredItWell() {
        sweep.before(3, () -> sweep.cluster.host("node3").lose());
        assertThat(ScriptedSweep.blamed(sweep.run(folder, Pairing.USUAL))).containsExactly("n3");

        sweep.cluster.host("node3").revive();

        assertThat(sweep.run(folder, Pairing.USUAL).verdict()).isEqualTo(Verdict.ACCEPT);
    }

    @Test
    void anInterruptedSweepStillGivesWhatItHasFound() {
        sweep.before(2, () -> sweep.cluster.host("node2").count("mlx5_1", "link_downed", 1))
                .before(5, sweep::interrupt);

        Run run = sweep.run(folder, Pairing.USUAL);

        assertThat(ScriptedSweep.errors(run)).containsExactly("link-flap node2 mlx5_1");
        assertThat(run.findings()).extracting(Finding::code).contains("sweep-incomplete");
    }

    @Test
    void aBisectionCrossesTheUplinksAndIsHeldToTheLinksRate() {
        sweep.underLeavesOf(3);
        Run sound = sweep.run(folder.resolve("sound"), Pairing.of(TrafficPattern.BISECTION));
        assertThat(sound.verdict()).isEqualTo(Verdict.ACCEPT);
        assertThat(sound.launches())
                .hasSize(3 * 2 * 3 * 2)
                .allMatch(launch -> launch.slot().hosts().stream()
                                .map(host -> Simulation.leaf(host, 3))
                                .distinct()
                                .count()
                        == 2);

        sweep.fabric.limit(shot -> shot.rail() == 1 ? 2.0 / shot.pairsOnRail().size() : 1);

        assertThat(ScriptedSweep.errors(sweep.run(folder.resolve("narrow"), Pairing.of(TrafficPattern.BISECTION))))
                .containsExactly("bisection-slow mlx5_1");
    }

    @ParameterizedTest
    @CsvSource({"0.2, 0.2, ACCEPT", "0.1, 0.1, REJECT", "0.02, 0.245, REJECT"})
    void anIncastMustFillTheReceiversLinkAndStarveNoSender(double last, double others, Verdict verdict) {
        sweep.fabric.limit(shot -> shot.pair().first().equals("n6") ? last : others);

        assertThat(sweep.run(folder, Pairing.of(TrafficPattern.INCAST)).verdict())
                .isEqualTo(verdict);
    }

    private List<String> errors() {
        return ScriptedSweep.errors(sweep.run(folder, Pairing.USUAL));
    }
}
