package dev.fabricbench.cli.step;

import dev.fabricbench.bench.repair.Blame;
import dev.fabricbench.bench.repair.NodeLists;
import dev.fabricbench.bench.repair.Recheck;
import dev.fabricbench.bench.repair.Standings;
import dev.fabricbench.bench.repair.Tickets;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.Step;
import dev.fabricbench.bench.results.store.Recorder;
import dev.fabricbench.bench.step.StepRunner;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.module.TaskContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a run's steps, and keeps its lists of good and bad nodes and its tickets. */
public final class GoodNodes {
    private final Recorder recorder;
    private final GoodInventory inventory = new GoodInventory();
    private final Map<String, HostRecord> listed = new HashMap<>();
    private Standings standings = new Standings(NodeLists.NONE);
    private Optional<Recheck> recheck = Optional.empty();
    private boolean sweeps;

    public GoodNodes(Recorder recorder) {
        this.recorder = recorder;
    }

    /** Makes the lists those of the earlier run, merged with what this one finds. It comes before any step. */
    public synchronized void continueFrom(Recheck planned) {
        recheck = Optional.of(planned);
        standings = new Standings(planned.earlier());
        inventory.addAllIn(planned.folder());
    }

    /** Notes the hosts of a play that sweeps, some of which may never get to the sweep. */
    public synchronized void expect(List<String> hosts, Inventory source) {
        standings.expect(hosts);
        for (String host : hosts) {
            Map<String, @Nullable Object> variables = source.variables(host);
            listed.put(
                    host,
                    new HostRecord(
                            host,
                            literal(variables, "target").orElse(null),
                            literal(variables, "size").orElse(null),
                            literal(variables, "region").orElse(null),
                            literal(variables, "instance_id").orElse(null),
                            Map.of()));
        }
    }

    /** An inventory's variable, unless it is a template. */
    public static Optional<String> literal(Map<String, @Nullable Object> variables, String name) {
        return Optional.ofNullable(variables.get(name))
                .map(Object::toString)
                .filter(text -> !text.isEmpty() && !text.contains("{"));
    }

    /** The only hosts that a sweep need measure; empty for all. */
    synchronized Optional<Set<String>> focus() {
        return recheck.filter(planned -> !planned.partners().isEmpty()).map(planned -> Set.copyOf(planned.suspects()));
    }

    synchronized void examined(Standings.Examination examination, List<String> hosts) {
        standings.examined(examination, hosts);
    }

    /** A collective clears its hosts unless it has met trouble that any of them may have caused. */
    synchronized void endStep(StepRunner.Summary summary) {
        if (summary.step().isolates()
                && summary.failures().isEmpty()
                && summary.results().findings().stream()
                        .noneMatch(finding -> finding.code().startsWith("collective-")
                                && finding.hosts().isEmpty())) {
            standings.examined(Standings.Examination.COLLECTIVE, summary.step().hosts());
        }
    }

    synchronized void beginSweep(List<TaskContext> hosts) {
        sweeps = true;
        standings.beginSweep(names(hosts));
        hosts.forEach(inventory::add);
    }

    /** Writes the lists so far, which later tasks may use, and returns the sweep's good hosts. */
    synchronized List<String> endSweep(List<TaskContext> hosts, List<Finding> ofTheStep) {
        List<Finding> findings = Stream.concat(
                        recorder.observations().stream(),
                        ofTheStep.stream().filter(finding -> finding.hosts().isEmpty()))
                .toList();
        List<String> good = standings.endSweep(names(hosts), findings);
        NodeLists lists = standings.lists(Blame.of(findings));
        write(lists);
        hosts.get(0)
                .console()
                .say("Good nodes: " + lists.good().size() + " of " + lists.all().size() + ", in "
                        + recorder.folder().resolve(GoodInventory.NAME));
        return good;
    }

    /** Writes the final lists and the tickets. */
    public synchronized void finish(Run run) {
        Path folder = recorder.folder();
        Blame blame = Blame.of(run);
        NodeLists lists = standings.lists(blame);
        Tickets tickets = new Tickets(folder);
        boolean hasList = Files.exists(folder.resolve(NodeLists.BAD));
        if (hasList) {
            tickets.withdraw(NodeLists.read(folder).bad().keySet());
        }
        boolean swept = sweeps || recheck.isPresent() || run.steps().stream().anyMatch(Step::sweep);
        if (swept) {
            write(lists);
        } else if (hasList || !lists.bad().isEmpty()) {
            lists.writeBad(folder);
        }
        recheck.ifPresent(planned ->
                lists.bad().keySet().forEach(host -> tickets.copy(host, new Tickets(planned.folder()))));
        tickets.write(run, blame, listed);
    }

    private void write(NodeLists lists) {
        lists.write(recorder.folder());
        inventory.write(recorder.folder(), lists.good());
    }

    private static List<String> names(List<TaskContext> hosts) {
        return hosts.stream().map(TaskContext::host).toList();
    }
}
