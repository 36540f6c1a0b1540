package dev.fabricbench.engine.playbook;

import java.util.List;
import java.util.stream.Stream;

/** The roles that a play has named so far, and the variables of the public ones, which all its tasks see. */
public record PlayRoles(List<Role> roles, Bindings defaults, Bindings variables) {
    public static final PlayRoles NONE = new PlayRoles(List.of(), Bindings.NONE, Bindings.NONE);

    public static PlayRoles of(Role role, boolean isPublic) {
        return isPublic
                ? new PlayRoles(List.of(role), role.exportedDefaults(), role.exportedVariables())
                : new PlayRoles(List.of(role), Bindings.NONE, Bindings.NONE);
    }

    public PlayRoles and(PlayRoles later) {
        return later.roles.isEmpty()
                ? this
                : new PlayRoles(
                        Stream.concat(roles.stream(), later.roles.stream()).toList(),
                        defaults.and(later.defaults),
                        variables.and(later.variables));
    }
}
