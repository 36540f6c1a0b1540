package dev.fabricbench.cli;

import dev.fabricbench.cli.run.DoctorRun;
import dev.fabricbench.cli.run.UnclaimedNodes;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Examines the nodes. */
@Command(
        name = "doctor",
        footer = "%nExample: fabricbench doctor -i hosts.ini",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        description = "Look for what is wrong with the nodes and their fabric, and change nothing.")
final class DoctorCommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @SuppressWarnings("NullAway.Init")
    @ParentCommand
    private PlaybookCommand parent;

    @Mixin
    private WhereOptions where = new WhereOptions();

    @Option(names = "--json", description = "Print the findings as JSON.")
    private boolean json;

    @Option(
            names = "--capture",
            paramLabel = "FILE",
            description = "Also save what was read of the nodes, for a bug report.")
    private @Nullable Path capture;

    @Option(names = "--replay", paramLabel = "FILE", description = "Examine a saved capture, and no node.")
    private @Nullable Path replay;

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Look only at these hosts.")
    private @Nullable String limit;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARS",
            description = "Set host variables, such as mpi_home or size.")
    private List<String> extraVariables = new ArrayList<>();

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "N",
            description = "Look at no more than N hosts at once. Default: " + Parallel.DEFAULT_FORKS + ".")
    private @Nullable Integer forks;

    @Mixin
    private LoginOptions login = new LoginOptions();

    @Override
    public Integer call() {
        Surroundings surroundings = parent.surroundings();
        Terminal screen = new Terminal(
                spec.commandLine().getOut(),
                spec.commandLine().getErr(),
                surroundings.terminal(),
                surroundings.environment());
        if (replay != null) {
            refuseOptionsAboutNodes();
            return DoctorRun.replay(replay, ExtraVariables.read(extraVariables), json, screen)
                    .number();
        }
        if (forks != null && forks < 1) {
            throw new ParameterException(spec.commandLine(), "--forks must be at least 1.");
        }
        AnsibleConfig config = surroundings.ansibleConfig();
        config.warnings().forEach(warning -> spec.commandLine().getErr().println("[WARNING]: " + warning));
        DoctorRun run = new DoctorRun(
                new UnclaimedNodes(
                        where.target(surroundings.environment(), config),
                        Optional.ofNullable(limit),
                        ExtraVariables.read(extraVariables),
                        login.login(surroundings.terminal(), config),
                        new Jinja(surroundings.environment())),
                json,
                Optional.ofNullable(capture));
        int atOnce = Optional.ofNullable(forks).or(config::forks).orElse(Parallel.DEFAULT_FORKS);
        return Parallel.withForks(atOnce, () -> run.run(screen)).number();
    }

    private void refuseOptionsAboutNodes() {
        spec.commandLine().getParseResult().matchedOptions().stream()
                .map(option -> option.longestName())
                .filter(name -> !List.of("--replay", "--json", "--extra-vars").contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw ProblemException.cannotStart(
                            "--replay examines a file and no node, so it does not take " + name + ".");
                });
    }
}
