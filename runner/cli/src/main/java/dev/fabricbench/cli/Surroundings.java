package dev.fabricbench.cli;

import dev.fabricbench.engine.config.AnsibleConfig;
import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The runner's environment variables, and its terminal if it has one. */
public record Surroundings(Map<String, String> environment, Optional<Console> terminal) {
    AnsibleConfig ansibleConfig() {
        return new AnsibleConfig(environment, Path.of("").toAbsolutePath());
    }

    static boolean isPipeline(Map<String, String> environment) {
        return !List.of("", "false", "0")
                .contains(environment.getOrDefault("CI", "").toLowerCase(Locale.ROOT));
    }

    static Surroundings ofProcess() {
        return new Surroundings(
                System.getenv(), Optional.ofNullable(System.console()).filter(Surroundings::isTerminal));
    }

    /** Java 22 to 24 have a console even without a terminal, and a method, new in 22, that tells. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }
}
