package dev.fabricbench.engine.playbook;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.remote.problem.LocaleText;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** File names as users write them. */
public final class UserPaths {
    private UserPaths() {}

    /** Reads a leading tilde as the user's home. */
    public static Path expand(String name) {
        String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        try {
            return Path.of(name.equals("~") || name.startsWith("~/") ? home + name.substring(1) : name);
        } catch (InvalidPathException e) {
            throw ProblemException.cannotStart(LocaleText.explain(e));
        }
    }
}
