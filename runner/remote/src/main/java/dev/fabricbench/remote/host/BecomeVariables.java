package dev.fabricbench.remote.host;

import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code ansible_become} variables. */
public final class BecomeVariables {
    private static final Set<String> SUDO = Set.of("sudo", "ansible.builtin.sudo", "ansible.legacy.sudo");

    private BecomeVariables() {}

    /** Returns the user to become, if any. */
    public static Optional<Become> of(HostVariables variables) {
        if (!variables.flag("ansible_become").orElse(false)) {
            return Optional.empty();
        }
        refuseUnless(SUDO, "ansible_become_method", variables);
        refuseUnless(Set.of("sudo"), "ansible_become_exe", variables);
        refuseUnless(Set.of("-H -S -n"), "ansible_become_flags", variables);
        return Optional.of(new Become(
                variables.first("ansible_sudo_user", "ansible_become_user").orElse("root"),
                variables.first("ansible_sudo_pass", "ansible_become_pass", "ansible_become_password")));
    }

    private static void refuseUnless(Set<String> supported, String name, HostVariables variables) {
        variables.first(name).filter(value -> !supported.contains(value)).ifPresent(value -> {
            throw ProblemException.failed(name + " '" + value
                    + "' is not supported: become uses plain sudo. Remove the setting, or log in as that user.");
        });
    }
}
