package dev.fabricbench.cli.run;

import dev.fabricbench.bench.repair.Recheck;
import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.report.terminal.TerminalReport;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.topology.TopologyFile;
import dev.fabricbench.cli.step.BenchmarkModule;
import dev.fabricbench.cli.step.DoctorModule;
import dev.fabricbench.cli.step.GoodNodes;
import dev.fabricbench.cli.step.RayModule;
import dev.fabricbench.engine.executor.Engine;
import dev.fabricbench.engine.executor.EngineOptions;
import dev.fabricbench.engine.executor.Recap;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.output.Narration;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.load.Loader;
import dev.fabricbench.engine.task.Connections;
import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.Variable;
import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.ssh.WarmUp;
import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs playbooks: reads them all, opens the target, runs them, and reports what was measured. */
public final class PlaybookRun {

    private final RunRequest request;
    private final Lifecycle life;
    private final ResultsFolder folder;
    private final Recorder recorder;
    private final GoodNodes goodNodes;
    private final Templates templates;
    private final ModuleCatalog modules;
    private final Loader loader;
    private boolean complete;

    private PlaybookRun(RunRequest request, Lifecycle life) {
        this.request = request;
        this.life = life;
        this.folder = request.results()
                .map(path -> request.resume() ? ResultsFolder.resumed(path) : ResultsFolder.chosen(path))
                .orElseGet(() -> ResultsFolder.standard(
                        request.invocation().started(), request.invocation().title(), life));
        this.recorder = folder.holdsRun()
                ? Recorder.resume(folder.path(), request.invocation())
                : new Recorder(folder.path(), request.invocation());
        this.goodNodes = new GoodNodes(recorder);
        this.templates = new Jinja(request.environment(), life.cancellation());
        this.modules = ModuleCatalog.standard(
                new BenchmarkModule(recorder, goodNodes), new DoctorModule(recorder, goodNodes), new RayModule());
        this.loader = new Loader(
                modules,
                templates,
                request.options().extraVariables(),
                request.config().rolesPath(),
                life.screen()::warn);
    }

    public static ExitCode run(RunRequest request, Terminal screen) {
        if (request.previews().isEmpty()) {
            WarmUp.start();
        }
        return Lifecycle.run(screen, life -> new PlaybookRun(request, life).run());
    }

    private void run() {
        List<Playbook> playbooks = loader.playbooks(new PlaybookFiles(life).find(request));
        request.options().selection().check(playbooks);
        Set<RunRequest.Preview> previews = request.previews();
        if (previews.isEmpty()) {
            execute(playbooks);
        } else if (previews.contains(RunRequest.Preview.SYNTAX)) {
            request.playbooks().forEach(name -> life.screen().line(Colour.PLAIN, "\nplaybook: " + name));
        } else {
            boolean withHosts = previews.contains(RunRequest.Preview.HOSTS);
            engine(
                            withHosts ? request.target().openUnchanged(life) : Inventory.load(List.of()),
                            request.options(),
                            Narration.Detail.EVERY_TASK)
                    .list(playbooks, withHosts, previews.contains(RunRequest.Preview.TASKS));
        }
    }

    private void execute(List<Playbook> playbooks) {
        OwnSteps steps = new OwnSteps(playbooks, loader);
        SelectionGuard guard = new SelectionGuard(steps, request.options().selection());
        guard.checkTags();
        extraVariable("fabric_topology").filter(file -> steps.any()).ifPresent(TopologyFile::check);
        Optional<RecheckOption> recheck = RecheckOption.of(extraVariable("recheck"), steps);
        if (!request.options().tasks().check()) {
            folder.reserve(life);
        }
        Target target = request.target();
        Optional<Inventory> hosts =
                request.options().tasks().check() ? target.check(life) : Optional.of(target.open(life));
        if (hosts.isEmpty()) {
            return;
        }
        Inventory inventory = hosts.get();
        life.defer(this::report);
        life.defer(
                () -> Costs.estimate(inventory, request.invocation().started()).ifPresent(recorder::observe));
        guard.checkLimit(inventory);
        EngineOptions options = recheck.map(asked -> narrow(asked, inventory)).orElse(request.options());
        Recap recap = engine(inventory, options, detail(steps)).run(playbooks, start -> {
            guard.beforePlay(start);
            if (start.play().tasks().anyMatch(OwnSteps::isSweep)) {
                goodNodes.expect(start.inventory().select(start.pattern()), start.inventory());
            }
        });
        life.note(
                recap.anyUnreachable()
                        ? ExitCode.UNREACHABLE
                        : recap.anyFailed() ? ExitCode.TASK_FAILED : ExitCode.DONE);
        if (!recap.anyUnreachable()
                && !recap.anyFailed()
                && !life.cancellation().isCancelled()) {
            guard.afterRun();
            if (!request.options().tasks().check()) {
                recorder.requireEveryStep();
            }
            complete = true;
        }
    }

    private Optional<String> extraVariable(String name) {
        return Optional.ofNullable(request.options().extraVariables().find(name))
                .map(Variable::value)
                .map(Object::toString)
                .filter(text -> !text.isEmpty() && !text.contains("{{"));
    }

    private EngineOptions narrow(RecheckOption asked, Inventory inventory) {
        Recheck recheck = asked.plan(inventory, request.options().selection().limit());
        goodNodes.continueFrom(recheck);
        life.screen().progress(recheck.describe());
        return RecheckOption.limitedTo(recheck.hosts(), request.options());
    }

    /** Users' own playbooks keep Ansible's output, and so does any run that is asked to show its work. */
    private Narration.Detail detail(OwnSteps steps) {
        TaskOptions tasks = request.options().tasks();
        if (tasks.verbosity() > 0
                || tasks.check()
                || tasks.diff()
                || !request.playbooks().stream().allMatch(Bundle::isMeantBy)) {
            return Narration.Detail.EVERY_TASK;
        }
        return steps.any() ? Narration.Detail.PHASES : Narration.Detail.PHASES_AND_RECAP;
    }

    private Engine engine(Inventory inventory, EngineOptions options, Narration.Detail detail) {
        Connections connections = new Connections(
                request.options().tasks().login(),
                request.options().tasks().check()
                        ? Optional.empty()
                        : Optional.of(NodeLockConflicts.claim(request.invocation(), life)),
                ManagedHosts::withDefaults);
        life.defer(connections::close);
        Engine.Parts parts = new Engine.Parts(
                modules, templates, loader, connections, folder, life.screen(), detail, life.cancellation());
        Engine engine = new Engine(inventory, options, parts);
        life.defer(engine::close);
        return engine;
    }

    private void report() {
        recorder.finish(complete).ifPresent(this::report);
    }

    private void report(Run run) {
        life.note(ExitCode.of(run.verdict()));
        try {
            goodNodes.finish(run);
            Reports.write(folder.path(), run);
        } finally {
            TerminalReport.summary(run, folder.path(), life.screen().hasColour())
                    .forEach(life.screen()::styled);
        }
        if (!run.complete()) {
            life.screen()
                    .progress("To finish this run while its nodes exist, repeat the command with "
                            + ShellWords.join(List.of("--results", folder.path().toString(), "--resume")));
        }
    }
}
