package dev.fabricbench.cli.run;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.fabric.RemoteHost;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a command that only looks at them, and so takes no claim on them.
 *
 * @param limit a pattern of hosts
 * @param variables those of {@code -e}
 */
public record UnclaimedNodes(
        Target target,
        Optional<String> limit,
        Map<String, @Nullable Object> variables,
        TaskOptions.Login login,
        Templates templates) {
    /** A node that does not answer is a finding here, and not worth the minutes that a new one gets to boot. */
    private static final Scope DEFAULTS = Scope.data(Map.of("fabricbench_boot_wait", 0L));

    /** Those of the group {@code nodes}, or without it all. Their connections end with the lifecycle. */
    List<RemoteHost> open(String command, Lifecycle life) {
        if (target instanceof OwnedStack) {
            throw ProblemException.cannotStart(command + " changes nothing, so it takes neither --up nor --destroy.");
        }
        Inventory whole = target.openUnchanged(life);
        Inventory inventory = limit.map(whole::limitedTo).orElse(whole);
        List<String> names = inventory.select(inventory.groups().containsKey("nodes") ? "nodes" : "all");
        if (names.isEmpty()) {
            throw ProblemException.cannotStart(limit.map(pattern -> "--limit " + pattern + " leaves no host.")
                    .orElse("the inventory has no host."));
        }
        Connections connections = new Connections(login, Optional.empty(), ManagedHosts::withDefaults);
        life.defer(connections::close);
        Scope globals = Scope.authored(variables).with(Scope.data(Map.of("ansible_limit", limit.orElse(""))));
        Hosts hosts = new Hosts(inventory, globals);
        return names.stream().map(name -> remote(name, hosts, connections)).toList();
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
