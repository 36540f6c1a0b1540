package dev.fabricbench.remote.connection;

import java.util.Optional;

/** The user that sudo should run a command as, and the login user's password if sudo needs it. */
public record Become(String user, Optional<String> password) {
    public static Become root() {
        return new Become("root", Optional.empty());
    }

    @Override
    public String toString() {
        return "become " + user;
    }
}
