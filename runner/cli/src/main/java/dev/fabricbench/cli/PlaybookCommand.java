package dev.fabricbench.cli;

import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.cli.run.Bundle;
import dev.fabricbench.cli.run.PlaybookRun;
import dev.fabricbench.cli.run.RunRequest;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.executor.EngineOptions;
import dev.fabricbench.engine.executor.TaskSelection;
import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs playbooks: the command that has no name. */
@Command(
        name = "fabricbench",
        footer = "%nExample: fabricbench acceptance -i hosts.ini",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        customSynopsis = {"fabricbench PLAYBOOK... [where] [options]", "       fabricbench COMMAND [arguments]"},
        description = "Set up a cluster with Ansible-style playbooks, measure its fabric and report."
                + " The hosts are those of the selected Pulumi stack, unless an option says otherwise.")
final class PlaybookCommand implements Callable<Integer> {
    private final Surroundings surroundings;

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PLAYBOOK", description = "A file, or the name of a bundled playbook such as imb.")
    private List<String> playbooks = new ArrayList<>();

    @Mixin
    private WhereOptions where = new WhereOptions();

    @Option(
            names = "--results",
            paramLabel = "DIR",
            description = "This run's folder, new or empty. Default: results/<UTC time>-<playbook>.")
    private @Nullable Path results;

    @Option(names = "--resume", description = "Finish the interrupted run in --results DIR.")
    private boolean resume;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARS",
            description = "Set variables: name=value, a JSON mapping or @FILE.")
    private List<String> extraVariables = new ArrayList<>();

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Use only these hosts.")
    private @Nullable String limit;

    @Option(
            names = {"-t", "--tags"},
            paramLabel = "TAG",
            split = ",",
            description = "Run only tasks with one of these tags.")
    private List<String> tags = new ArrayList<>();

    @Option(
            names = "--skip-tags",
            paramLabel = "TAG",
            split = ",",
            description = "Leave out tasks with one of these tags.")
    private List<String> skipTags = new ArrayList<>();

    @Option(names = "--start-at-task", paramLabel = "NAME", description = "Leave out all tasks before this one.")
    private @Nullable String startAtTask;

    @Option(
            names = {"-C", "--check"},
            description = "Change nothing; say what would change.")
    private boolean check;

    @Option(
            names = {"-D", "--diff"},
            description = "Show how files change.")
    private boolean diff;

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "N",
            description = "Work on at most N hosts at once. Default: " + EngineOptions.DEFAULT_FORKS + ".")
    private @Nullable Integer forks;

    @Option(names = "--force-handlers", description = "Run notified handlers on hosts that have failed, too.")
    private boolean forceHandlers;

    @Mixin
    private LoginOptions login = new LoginOptions();

    @Option(
            names = {"-v", "--verbose"},
            description = "Show results, and the output of commands as it comes.")
    private boolean[] verbose = {};

    @Option(names = "--syntax-check", description = "Check the playbooks and run nothing.")
    private boolean syntaxCheck;

    @Option(names = "--list-tasks", description = "List the tasks and run nothing.")
    private boolean listTasks;

    @Option(names = "--list-hosts", description = "List each play's hosts and run nothing.")
    private boolean listHosts;

    PlaybookCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    Surroundings surroundings() {
        return surroundings;
    }

    @Override
    public Integer call() {
        if (playbooks.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "name a playbook or a command. For a first look, try: ucx-perftest --lab 2");
        }
        refuseMisspeltCommand(playbooks.get(0));
        if (forks != null && forks < 1) {
            throw new ParameterException(spec.commandLine(), "--forks must be at least 1.");
        }
        if (resume && results == null) {
            throw new ParameterException(spec.commandLine(), "--resume needs the folder of the run: --results DIR.");
        }
        AnsibleConfig config = surroundings.ansibleConfig();
        adopt(config);
        RunRequest request = new RunRequest(
                playbooks,
                where.target(surroundings.environment(), config),
                options(config),
                config,
                previews(),
                Optional.ofNullable(results),
                resume,
                invocation(),
                surroundings.environment());
        Terminal screen = new Terminal(
                spec.commandLine().getOut(),
                spec.commandLine().getErr(),
                surroundings.terminal(),
                surroundings.environment());
        config.warnings().forEach(screen::warn);
        return PlaybookRun.run(request, screen).number();
    }

    private Invocation invocation() {
        Object cluster = ExtraVariables.read(extraVariables.stream()
                        .filter(value -> !value.startsWith("@"))
                        .toList())
                .get("cluster_name");
        return new Invocation(
                RunRequest.title(playbooks),
                RepeatCommand.of(spec.commandLine().getParseResult().originalArgs(), extraVariables),
                Version.number(),
                Instant.now(),
                cluster == null ? null : cluster.toString());
    }

    private void refuseMisspeltCommand(String word) {
        if (word.matches("[a-z]+")
                && !Files.exists(Path.of(word))
                && !Bundle.playbooks().contains(word)) {
            Commands.nearest(word).ifPresent(command -> {
                throw new ParameterException(
                        spec.commandLine(),
                        "'" + word + "' is no playbook. Did you mean the command '" + command
                                + "', as the first argument?");
            });
        }
    }

    /** Takes the settings that shape the whole run. Those that could break a bundled playbook are for the user's own. */
    private void adopt(AnsibleConfig config) {
        if (playbooks.stream().allMatch(Bundle::isMeantBy)) {
            return;
        }
        config.requireSupported();
        if (playbooks.stream().anyMatch(Bundle::isMeantBy)
                && !(config.tags().isEmpty() && config.skipTags().isEmpty())) {
            throw ProblemException.cannotStart(
                    "the tags in Ansible's settings would select among the tasks of a bundled playbook too. Run it by itself, or use --tags and --skip-tags instead.");
        }
        tags.addAll(config.tags());
        skipTags.addAll(config.skipTags());
        login.forOwnPlaybook(config.asksBecomePassword() && previews().isEmpty());
    }

    private EngineOptions options(AnsibleConfig config) {
        Scope variables = Scope.data(config.magicVariables()).with(Scope.authored(ExtraVariables.read(extraVariables)));
        return new EngineOptions(
                new TaskOptions(
                        check,
                        diff || config.showsDiffs(),
                        verbose.length + config.verbosity(),
                        login.login(surroundings.terminal(), config)),
                new TaskSelection(tags, skipTags, Optional.ofNullable(limit), Optional.ofNullable(startAtTask)),
                variables,
                Optional.ofNullable(forks).or(config::forks).orElse(EngineOptions.DEFAULT_FORKS),
                forceHandlers);
    }

    private Set<RunRequest.Preview> previews() {
        Set<RunRequest.Preview> previews = new HashSet<>();
        Map.of(
                        RunRequest.Preview.SYNTAX,
                        syntaxCheck,
                        RunRequest.Preview.HOSTS,
                        listHosts,
                        RunRequest.Preview.TASKS,
                        listTasks)
                .forEach((preview, asked) -> {
                    if (asked) {
                        previews.add(preview);
                    }
                });
        return previews;
    }
}
