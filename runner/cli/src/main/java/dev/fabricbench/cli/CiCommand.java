package dev.fabricbench.cli;

import dev.fabricbench.cli.pipeline.ExpiredStackReaper;
import dev.fabricbench.cli.pipeline.JobSummary;
import dev.fabricbench.cli.pipeline.Preparation;
import dev.fabricbench.cli.pipeline.Publication;
import dev.fabricbench.cli.pipeline.Release;
import dev.fabricbench.cli.pipeline.RunId;
import dev.fabricbench.cli.pipeline.StackPreview;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.remote.terminal.Terminal;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The steps of a pipeline. */
@Command(
        name = "ci",
        footer = "%nExample: fabricbench ci report results/run --baseline kept",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Version.class,
        description = "The steps of a pipeline around a run: preview, prepare, report, destroy, sweep.")
final class CiCommand {
    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @SuppressWarnings("NullAway.Init")
    @ParentCommand
    private PlaybookCommand root;

    static final class StackOption {
        @Option(names = "--stack", required = true, paramLabel = "NAME", description = "A Pulumi stack.")
        private String name = "";

        Stack find() {
            return Stack.find(Optional.of(name));
        }
    }

    static final class RunOption {
        @Option(
                names = "--run",
                paramLabel = "ID",
                description = "This run of the pipeline. Default: GITHUB_RUN_ID, else CI_PIPELINE_ID.")
        private @Nullable String id;

        RunId id(Map<String, String> environment) {
            return RunId.of(Optional.ofNullable(id), environment);
        }
    }

    @Command(
            footer = "%nExample: fabricbench ci preview --stack nightly",
            description = "Show what the stack would deploy, also in the job's summary.")
    int preview(@Mixin StackOption stack) {
        return run(new StackPreview(stack.find(), JobSummary.of(environment()), environment())::run);
    }

    @Command(
            footer = "%nExample: fabricbench ci prepare --stack nightly",
            description = "Claim an empty stack for this run, and give it a new SSH key.")
    int prepare(
            @Mixin StackOption stack,
            @Mixin RunOption run,
            @Option(
                            names = "--address-from",
                            paramLabel = "URL",
                            description = "Open SSH only to the IPv4 address that this service answers with.")
                    Optional<URI> service) {
        RunId id = run.id(environment());
        return run(new Preparation(stack.find(), id, service, environment())::run);
    }

    @Command(
            footer = "%nExample: fabricbench ci report results/run --baseline kept",
            description = "Put a run in the job's summary, and compare it with a baseline. A regression exits 10.")
    int report(
            @Parameters(paramLabel = "RUN_DIR", description = "The run's --results.") Path results,
            @Option(
                            names = "--baseline",
                            paramLabel = "DIR",
                            description = "The kept runs. The first five that pass are added to it.")
                    Optional<Path> baseline,
            @Mixin ToleranceOption tolerance) {
        return run(new Publication(results, baseline, tolerance.fraction(), JobSummary.of(environment()))::run);
    }

    @Command(
            footer = "%nExample: fabricbench ci destroy --stack nightly",
            description = "Destroy the stack if this run has claimed it, clearing a lock that this run has left.")
    int destroy(@Mixin StackOption stack, @Mixin RunOption run) {
        RunId id = run.id(environment());
        return run(life -> new Release(stack.find(), id).run(life));
    }

    @Command(
            footer = "%nExample: fabricbench ci sweep --check",
            description = "Destroy every stack of this project whose deadline has passed, or that never came up.")
    int sweep(
            @Option(
                            names = {"-C", "--check"},
                            description = "Only say what would be destroyed.")
                    boolean check) {
        return run(new ExpiredStackReaper(check, Surroundings.isPipeline(environment()))::run);
    }

    private Map<String, String> environment() {
        return root.surroundings().environment();
    }

    private int run(Consumer<Lifecycle> step) {
        CommandLine line = spec.commandLine();
        Terminal screen =
                new Terminal(line.getOut(), line.getErr(), root.surroundings().terminal(), environment());
        return Lifecycle.run(screen, step).number();
    }
}
