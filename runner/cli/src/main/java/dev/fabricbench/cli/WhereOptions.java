package dev.fabricbench.cli;

import dev.fabricbench.cli.run.SlurmAllocation;
import dev.fabricbench.cli.run.Target;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where the hosts are. */
final class WhereOptions {
    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "INVENTORY",
            description = "An inventory file or folder, or hosts such as 'a,b'. May be repeated.")
    private List<String> inventories = new ArrayList<>();

    @Mixin
    private StackOptions stack = new StackOptions();

    @Option(names = "--outputs", paramLabel = "FILE", description = "What `pulumi stack output --json` printed.")
    private @Nullable Path outputs;

    @Option(names = "--lab", paramLabel = "N", description = "Start N nodes on this machine for this run.")
    private @Nullable Integer labNodes;

    @Mixin
    private LabOptions lab = new LabOptions();

    @Option(names = "--slurm", description = "The nodes of the Slurm job that this command runs in.")
    private boolean slurm;

    Target target(Map<String, String> environment, AnsibleConfig config) {
        return target(environment, config, Map.of());
    }

    /** With a command's own ways to name the hosts, by their options. */
    Target target(Map<String, String> environment, AnsibleConfig config, Map<String, Target> own) {
        Map<String, Target> given = new LinkedHashMap<>(own);
        if (!inventories.isEmpty()) {
            given.put("-i", new Target.Inventories(inventories));
        }
        stack.target(environment).ifPresent(target -> given.put("--stack", target));
        if (outputs != null) {
            given.put("--outputs", new Target.SavedOutputs(outputs));
        }
        if (labNodes != null) {
            given.put("--lab", new Target.TemporaryLab(lab.spec(labNodes)));
        } else if (lab.anyGiven()) {
            throw ProblemException.cannotStart("--rate and the other options of a lab need --lab N.");
        }
        if (slurm) {
            given.put("--slurm", new SlurmAllocation(environment));
        }
        if (given.size() > 1) {
            throw ProblemException.cannotStart("give only one of " + String.join(" and ", given.keySet()) + ".");
        }
        return given.values().stream().findFirst().orElseGet(() -> byDefault(config));
    }

    /** In a Pulumi project, an inventory that is the default for every folder must not take the selected stack's place. */
    private static Target byDefault(AnsibleConfig config) {
        boolean inProject = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .anyMatch(folder -> Files.exists(folder.resolve("Pulumi.yaml")));
        return config.inventory().isEmpty() || (inProject && config.hasOnlyGlobalInventory())
                ? new Target.DeployedStack(Optional.empty())
                : new Target.Inventories(config.inventory());
    }
}
