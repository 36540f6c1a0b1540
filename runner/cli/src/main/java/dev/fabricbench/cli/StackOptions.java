package dev.fabricbench.cli;

import dev.fabricbench.cli.run.OwnedStack;
import dev.fabricbench.cli.run.StackPlan;
import dev.fabricbench.cli.run.Target;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a stack, and say what a run does to it. */
final class StackOptions {
    @Option(names = "--stack", paramLabel = "NAME", description = "A Pulumi stack.")
    private @Nullable String name;

    @Option(names = "--up", description = "Deploy the --stack first.")
    private boolean up;

    @Option(names = "--destroy", description = "Destroy the --stack afterwards, however the run ends.")
    private boolean destroy;

    @Option(names = "--destroy-existing", description = "Let --destroy take a stack that already has resources.")
    private boolean destroyExisting;

    @Option(names = "--keep-on-failure", description = "Let --destroy spare the cluster of a failed or rejected run.")
    private boolean keepOnFailure;

    /** Empty unless a stack is named. */
    Optional<Target> target(Map<String, String> environment) {
        if (!destroy && (destroyExisting || keepOnFailure)) {
            throw ProblemException.cannotStart(
                    (destroyExisting ? "--destroy-existing" : "--keep-on-failure") + " needs --destroy.");
        }
        if (!up && !destroy) {
            return Optional.ofNullable(name).map(given -> new Target.DeployedStack(Optional.of(given)));
        }
        if (name == null) {
            throw ProblemException.cannotStart((destroy ? "--destroy" : "--up")
                    + " needs --stack NAME; it never acts on the stack that happens to be selected.");
        }
        return Optional.of(new OwnedStack(
                name,
                new StackPlan(up, destroy, destroyExisting, keepOnFailure),
                Surroundings.isPipeline(environment)));
    }
}
