package dev.fabricbench.engine.task;

import java.nio.file.Path;
import java.util.Optional;

/** What the command line says about how tasks run. Keywords and variables override it. */
public record TaskOptions(boolean check, boolean diff, int verbosity, Login login) {
    /** How to log in, and whom to become. */
    public record Login(
            Optional<String> connection,
            Optional<String> user,
            Optional<Path> privateKey,
            boolean become,
            Optional<String> becomeUser,
            Optional<String> becomePassword) {
        /** Leaves out the password. */
        @Override
        public String toString() {
            return "Login";
        }
    }
}
