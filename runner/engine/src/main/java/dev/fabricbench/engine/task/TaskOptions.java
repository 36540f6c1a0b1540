package dev.fabricbench.engine.task;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What the command line says about how tasks run. Keywords and variables override it. */
public record TaskOptions(boolean check, boolean diff, int verbosity, Login login) {
    /**
     * How to log in, and whom to become.
     *
     * @param configured host variables from Ansible's settings, which the others outrank
     * @param configuresManagedHosts whether those apply to the nodes of stacks and labs too, whose inventories are complete
     */
    public record Login(
            Optional<String> connection,
            Optional<String> user,
            Optional<Path> privateKey,
            boolean become,
            Optional<String> becomeUser,
            Optional<String> becomePassword,
            Map<String, String> configured,
            boolean configuresManagedHosts) {
        /** Leaves out the password. */
        @Override
        public String toString() {
            return "Login";
        }
    }
}
