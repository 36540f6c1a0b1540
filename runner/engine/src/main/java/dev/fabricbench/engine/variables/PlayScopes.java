package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.PlayRoles;
import dev.fabricbench.engine.playbook.Role;
import dev.fabricbench.engine.playbook.RoleChain;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives tasks their variables, in Ansible's order of precedence. */
public final class PlayScopes {
    private static final Set<String> OF_PLAY = Set.of(
            "ansible_play_hosts_all",
            "ansible_play_hosts",
            "ansible_play_batch",
            "play_hosts",
            "role_names",
            "ansible_play_role_names",
            "ansible_dependent_role_names",
            "ansible_role_names");
    private static final Set<String> OF_TASK = Set.of("ansible_search_path");
    private static final Set<String> OF_ROLE = Set.of(
            "ansible_search_path",
            "role_name",
            "ansible_role_name",
            "role_path",
            "ansible_parent_role_names",
            "ansible_parent_role_paths");

    /**
     * The hosts of a play.
     *
     * @param batch those that {@code serial} runs together now
     * @param isRemoved whether a host has failed, ended or been lost
     */
    public record PlayHosts(List<String> all, List<String> batch, Predicate<String> isRemoved) {
        public static final PlayHosts NONE = new PlayHosts(List.of(), List.of(), host -> false);
    }

    private final Hosts hosts;
    private final Play play;
    private final PlayHosts playHosts;
    private final Templates templates;
    private final Scope upper;
    private volatile PlayRoles roles;

    public PlayScopes(Hosts hosts, Play play, PlayHosts playHosts, Templates templates) {
        this.hosts = hosts;
        this.play = play;
        this.playHosts = playHosts;
        this.templates = templates;
        this.upper = Layers.of(
                hosts.globals(),
                Scope.authored(Map.of("ansible_play_name", play.title())),
                new Computed(OF_PLAY, this::ofPlay));
        this.roles = play.roles();
    }

    public PlayRoles roles() {
        return roles;
    }

    /** Makes included roles known to the rest of the play. */
    public synchronized void add(PlayRoles included) {
        roles = roles.and(included);
    }

    public Scope of(String host, Ancestry ancestry) {
        return layer(
                ancestry,
                hosts.inventoryAndFacts(host),
                hosts.memory(host).variables(),
                upper.with(Hosts.identity(host)));
    }

    /** The variables for what concerns all hosts alike, such as tags and the names of handlers. */
    public Scope withoutHost(Ancestry ancestry) {
        return layer(ancestry, Bindings.NONE, Bindings.NONE, upper);
    }

    private Scope layer(Ancestry ancestry, Scope inventoryAndFacts, Scope remembered, Scope top) {
        RoleChain chain = ancestry.roles();
        Scope belowPlay = Layers.of(roles.defaults(), chain.defaults(), inventoryAndFacts);
        return Layers.of(
                play.variables().over(belowPlay, top, templates),
                roles.variables(),
                chain.variables(),
                ancestry.variables(),
                remembered,
                chain.parameters(),
                ancestry.parameters(),
                top,
                new Computed(chain.roles().isEmpty() ? OF_TASK : OF_ROLE, name -> ofTask(name, ancestry)));
    }

    private Object ofPlay(String name) {
        return switch (name) {
            case "ansible_play_hosts_all" -> playHosts.all();
            case "ansible_play_hosts" -> remaining(playHosts.all());
            case "ansible_play_batch", "play_hosts" -> remaining(playHosts.batch());
            case "ansible_dependent_role_names" ->
                names(dependencies()).stream().distinct().toList();
            case "ansible_role_names" ->
                names(Stream.concat(dependencies(), roles.roles().stream())).stream()
                        .distinct()
                        .toList();
            default -> names(roles.roles().stream());
        };
    }

    private static @Nullable Object ofTask(String name, Ancestry ancestry) {
        if (name.equals("ansible_search_path")) {
            return ancestry.searchPath().stream().map(Path::toString).toList();
        }
        List<String> innermostFirst = new ArrayList<>();
        for (Role role : ancestry.roles().roles()) {
            innermostFirst.add(0, name.contains("path") ? role.directory().toString() : role.name());
        }
        if (!name.startsWith("ansible_parent")) {
            return innermostFirst.get(0);
        }
        return innermostFirst.size() > 1 ? innermostFirst.subList(1, innermostFirst.size()) : null;
    }

    private List<String> remaining(List<String> names) {
        return names.stream().filter(playHosts.isRemoved().negate()).toList();
    }

    private Stream<Role> dependencies() {
        return roles.roles().stream().flatMap(Role::allDependencies);
    }

    private static List<String> names(Stream<Role> roles) {
        return roles.map(Role::name).toList();
    }
}
