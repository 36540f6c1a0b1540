package dev.fabricbench.cli.run;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.doctor.Doctor;
import dev.fabricbench.bench.doctor.DoctorResult;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.cli.step.RemoteHosts;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.task.Connections;
import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.Hosts;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.ssh.WarmUp;
import dev.fabricbench.remote.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code doctor}: opens the target, examines its nodes and prints what was found.
 *
 * @param limit a pattern of hosts
 * @param variables those of {@code -e}
 * @param capture the file in which to save what was read
 */
public record DoctorRun(
        Target target,
        Optional<String> limit,
        Map<String, @Nullable Object> variables,
        TaskOptions.Login login,
        Templates templates,
        boolean json,
        Optional<Path> capture) {
    /** A node that does not answer is a finding here, and not worth the minutes that a new one gets to boot. */
    private static final Scope DEFAULTS = Scope.data(Map.of("fabricbench_boot_wait", 0L));

    public ExitCode run(Terminal screen) {
        WarmUp.start();
        return Lifecycle.run(screen, this::examine);
    }

    private void examine(Lifecycle life) {
        if (target instanceof OwnedStack) {
            throw ProblemException.cannotStart("doctor changes nothing, so it takes neither --up nor --destroy.");
        }
        capture.filter(file -> Files.exists(file)
                        ? !Files.isRegularFile(file)
                        : !Files.isDirectory(file.toAbsolutePath().resolveSibling("")))
                .ifPresent(file -> {
                    throw ProblemException.cannotStart(
                            "--capture needs a plain file in a folder that exists, not " + file + ".");
                });
        Inventory whole = target.openUnchanged(life);
        Inventory inventory = limit.map(whole::limitedTo).orElse(whole);
        List<String> names = inventory.select(inventory.groups().containsKey("nodes") ? "nodes" : "all");
        if (names.isEmpty()) {
            throw ProblemException.cannotStart(limit.map(pattern -> "--limit " + pattern + " leaves no host.")
                    .orElse("the inventory has no host."));
        }
        Connections connections = new Connections(login);
        life.defer(connections::close);
        Scope globals = Scope.authored(variables).with(Scope.data(Map.of("ansible_limit", limit.orElse(""))));
        Hosts hosts = new Hosts(inventory, globals);
        Capture read = Doctor.capture(
                names.stream().map(name -> remote(name, hosts, connections)).toList(), life.cancellation());
        print(read.examine(), json, life);
        capture.ifPresent(read::write);
    }

    /** Examines a saved capture in place of the nodes. */
    public static ExitCode replay(Path file, Map<String, @Nullable Object> variables, boolean json, Terminal screen) {
        return Lifecycle.run(screen, life -> {
            Map<String, String> texts = new TreeMap<>();
            variables.forEach((name, value) -> texts.put(name, value == null ? "" : RemoteHosts.text(value)));
            print(Capture.read(file).with(texts).examine(), json, life);
        });
    }

    private static void print(DoctorResult diagnosis, boolean json, Lifecycle life) {
        (json ? List.of(Json.text(diagnosis)) : diagnosis.lines(life.screen().hasColour()))
                .forEach(life.screen()::styled);
        life.note(diagnosis.hasErrors() ? ExitCode.REJECTED : ExitCode.DONE);
        life.note(diagnosis.unreachable().isEmpty() ? ExitCode.DONE : ExitCode.UNREACHABLE);
    }

    private RemoteHost remote(String name, Hosts hosts, Connections connections) {
        Scope scope = DEFAULTS.with(requireNonNull(hosts.scopeOf(name)));
        KeywordValues settings = new KeywordValues(Keywords.NONE, templates, scope);
        try {
            return new RemoteHost(
                    name,
                    connections.to(name, settings, Path.of("").toAbsolutePath()),
                    connections.become(settings),
                    Map.of(),
                    RemoteHosts.settings(name, variable -> templates.variable(variable, scope)));
        } catch (TemplateException e) {
            throw ProblemException.cannotStart(name + ": " + e.getMessage());
        }
    }
}
