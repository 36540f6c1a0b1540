package dev.fabricbench.engine.playbook;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The role that a task is in, the roles that brought it in, and the variables that follow from them.
 *
 * @param roles the outermost first
 */
public record RoleChain(List<Role> roles, Bindings defaults, Bindings variables, Bindings parameters) {
    public static final RoleChain NONE = new RoleChain(List.of(), Bindings.NONE, Bindings.NONE, Bindings.NONE);

    public Optional<Role> current() {
        return roles.isEmpty() ? Optional.empty() : Optional.of(roles.get(roles.size() - 1));
    }

    /** Steps into a role. Its dependencies' defaults lose to its parents', but their vars win. */
    RoleChain enter(Role role) {
        Bindings allDefaults = role.exportedDefaults();
        Bindings inherited = Bindings.NONE;
        for (Role parent : roles) {
            allDefaults = allDefaults.withAuthored(parent.defaults());
            inherited = inherited.withAuthored(parent.given()).withAuthored(parent.variables());
        }
        return new RoleChain(
                Stream.concat(roles.stream(), Stream.of(role)).toList(),
                allDefaults.withAuthored(role.defaults()),
                inherited.and(role.exportedVariables()).withAuthored(role.given()),
                parameters.withAuthored(role.parameters()));
    }
}
