package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.engine.output.Narration;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.Playbook;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.playbook.load.Loader;
import dev.fabricbench.engine.task.Connections;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.Hosts;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs playbooks on an inventory, one play and one batch after another. */
public final class Engine implements AutoCloseable {
    private final TaskServices services;
    private final Loader loader;
    private final EngineOptions options;
    private final Recap recap = new Recap();
    private final Forks forks = new Forks();
    private final StartingPoint start;

    /**
     * What an engine is given besides its options.
     *
     * @param variables further magic variables, such as the results folder
     */
    public record Parts(
            ModuleCatalog modules,
            Templates templates,
            Loader loader,
            Connections connections,
            Scope variables,
            Terminal screen,
            Narration.Detail detail,
            Cancellation cancellation) {}

    public Engine(Inventory inventory, EngineOptions options, Parts parts) {
        Hosts hosts = new Hosts(
                options.selection().narrow(inventory), options.variables().with(parts.variables()));
        this.services = new TaskServices(
                parts.modules(),
                parts.templates(),
                hosts,
                parts.connections(),
                options.tasks(),
                parts.screen(),
                new Narration(parts.screen(), parts.detail()),
                new Heartbeat(parts.screen()),
                parts.cancellation());
        this.loader = parts.loader();
        this.options = options;
        this.start = new StartingPoint(options.selection().startAtTask());
    }

    /** Runs the playbooks until one ends with a failed or lost host. A cancelled run still shows its recap. */
    public Recap run(List<Playbook> playbooks, Consumer<PlayStart> beforePlay) {
        for (Playbook playbook : playbooks) {
            try {
                run(playbook, beforePlay);
            } catch (CancelledException e) {
                showRecap();
                throw e;
            }
            showRecap();
            if (recap.anyFailed() || recap.anyUnreachable()) {
                break;
            }
        }
        return recap;
    }

    private void showRecap() {
        if (services.narration().detail() != Narration.Detail.PHASES) {
            recap.show(services.screen());
        }
    }

    /** Prints what would run, and on which hosts. */
    public void list(List<Playbook> playbooks, boolean withHosts, boolean withTasks) {
        playbooks.forEach(
                playbook -> new PlayListing(services, options.selection(), withHosts, withTasks).show(playbook));
    }

    @Override
    public void close() {
        services.heartbeat().close();
        forks.close();
    }

    private void run(Playbook playbook, Consumer<PlayStart> beforePlay) {
        for (Play play : playbook.plays()) {
            PlayPlan plan = PlayPlan.of(play, services);
            beforePlay.accept(plan.start(services.hosts().inventory()));
            if (!run(plan)) {
                return;
            }
        }
    }

    /** Tells whether the playbook goes on. */
    private boolean run(PlayPlan plan) {
        Predicate<Task> tagged = options.selection().byTags(plan.scopes(), services.templates());
        Play play = plan.play().keeping(tagged.and(start));
        boolean gathers = start.isReached()
                && plan.flag(Keyword.GATHER_FACTS, !plan.gathers("explicit"))
                && tagged.test(play.gatherFacts());
        recap.excuse(List.of());
        if (plan.hosts().isEmpty()) {
            services.narration().play(plan.name());
            services.narration().routine("PLAY [" + plan.name() + "]", Colour.SKIPPED, "skipping: no hosts matched");
        }
        for (List<String> hosts : plan.batches()) {
            services.narration().play(plan.name());
            Batch batch = new Batch(services, options, recap, plan, hosts);
            new Strategy(batch, forks, loader).run(play, gathers);
            List<String> rescued = batch.rescuedButOut();
            recap.excuse(rescued);
            if (!rescued.isEmpty()) {
                services.screen()
                        .warn(play.location() + ": the rescue kept " + String.join(", ", rescued)
                                + " in this play only. As in Ansible, no later play runs on them.");
            }
            if (batch.endsPlaybook()) {
                return false;
            }
            if (batch.endsPlay()) {
                break;
            }
        }
        return true;
    }
}
