package dev.fabricbench.bench.tool;

import dev.fabricbench.bench.launch.LaunchLimits;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.ray.RayNode;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What the tools on RAPIDS' rapidsmpf have in common. */
public final class Rapids {
    /** A launch over plain TCP takes minutes, so there are only as many as can decide an expectation. */
    public static final ToolDefaults DEFAULTS =
            new ToolDefaults(ToolDefaults.Ranks.ONE_PER_GPU, 3, new LaunchLimits(Duration.ofHours(1), RayNode.GRACE));

    public static final String ADVICE = "set conda_env to an environment that has it";

    private static final List<String> PROGRESS_MODES =
            List.of("thread-polling", "thread-blocking", "polling", "blocking");

    private Rapids() {}

    /** Polling is several times as fast as the library's own default. */
    public static Map<String, String> environment(Placement placement) {
        String mode =
                placement.first().remote().settings().step().progressMode().orElse("thread-polling");
        if (!PROGRESS_MODES.contains(mode)) {
            throw ProblemException.failed(
                    "progress_mode is one of " + String.join(", ", PROGRESS_MODES) + ", not '" + mode + "'.");
        }
        return Map.of("RAPIDSMPF_UCXX_PROGRESS_MODE", mode);
    }

    /** Ranks that did not find each other run alone, and report splendid figures. */
    public static List<Finding> missingRanks(Placement placement, List<Sample> samples) {
        return samples.stream()
                .map(Sample::ranks)
                .filter(ranks -> ranks != null && ranks != placement.ranks())
                .limit(1)
                .map(ranks -> Finding.error(
                        "ranks-missing",
                        "The tool ran on " + ranks + " of " + placement.ranks() + " GPUs.",
                        "Check that mpirun is the one that the program was built for, or that every node's Ray is up."))
                .toList();
    }
}
