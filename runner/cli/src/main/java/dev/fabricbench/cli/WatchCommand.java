package dev.fabricbench.cli;

import dev.fabricbench.bench.results.Durations;
import dev.fabricbench.cli.run.SlurmAllocation;
import dev.fabricbench.cli.run.Target;
import dev.fabricbench.cli.run.UnclaimedNodes;
import dev.fabricbench.cli.run.WatchRun;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.slurm.SlurmJob;
import dev.fabricbench.remote.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Shows which networks a running job uses. */
@Command(
        name = "watch",
        footer = "%nExample: fabricbench watch -i hosts.ini --duration 30s",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        description = "Show which networks the nodes are using now. It launches nothing and changes nothing.")
final class WatchCommand implements Callable<Integer> {
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(1);

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @SuppressWarnings("NullAway.Init")
    @ParentCommand
    private PlaybookCommand parent;

    @Mixin
    private WhereOptions where = new WhereOptions();

    @Option(names = "--job", paramLabel = "ID", description = "The nodes of a Slurm job of yours that is running.")
    private @Nullable String job;

    @Option(names = "--duration", paramLabel = "TIME", description = "How long to watch, such as 90s. Default: 10s.")
    private String duration = "10s";

    @Option(names = "--json", description = "Print the rates, in B/s, and the findings as JSON.")
    private boolean json;

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Watch only these hosts.")
    private @Nullable String limit;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARS",
            description = "Set host variables, such as fabric_devices.")
    private List<String> extraVariables = new ArrayList<>();

    @Mixin
    private LoginOptions login = new LoginOptions();

    @Override
    public Integer call() {
        Surroundings surroundings = parent.surroundings();
        Duration time = time();
        AnsibleConfig config = surroundings.ansibleConfig();
        config.warnings().forEach(warning -> spec.commandLine().getErr().println("[WARNING]: " + warning));
        UnclaimedNodes nodes = new UnclaimedNodes(
                target(surroundings.environment(), config),
                Optional.ofNullable(limit),
                ExtraVariables.read(extraVariables),
                login.login(surroundings.terminal(), config),
                new Jinja(surroundings.environment()));
        return new WatchRun(nodes, time, json)
                .run(new Terminal(
                        spec.commandLine().getOut(),
                        spec.commandLine().getErr(),
                        surroundings.terminal(),
                        surroundings.environment()))
                .number();
    }

    /** A bare number is seconds, as for watch(1). */
    private Duration time() {
        return Durations.parse(duration.matches("\\d+") ? duration + "s" : duration)
                .filter(time -> time.compareTo(SHORTEST) >= 0 && time.compareTo(LONGEST) <= 0)
                .orElseThrow(() -> ProblemException.cannotStart(
                        "--duration is '" + duration + "', but must be a time from 1s to 24h, such as 90s or 5m."));
    }

    private Target target(Map<String, String> environment, AnsibleConfig config) {
        if (job == null) {
            return where.target(environment, config);
        }
        if (!job.matches("\\d{1,10}")) {
            throw ProblemException.cannotStart(
                    "--job takes a job's number, not '" + job + "'. `squeue --format=%A` lists them, also of arrays.");
        }
        return where.target(environment, config, Map.of("--job", new SlurmAllocation(Map.of(SlurmJob.ID, job))));
    }
}
