package dev.fabricbench.cli.stack;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Optional;

/** The stack that a user named, or else the selected one. */
public record StackName(Optional<String> given) {
    /** A command on this stack as a message suggests it: {@code `pulumi destroy --stack dev`}. */
    public String command(String words) {
        return "`pulumi " + words + option() + "`";
    }

    public String option() {
        return given.map(name -> " --stack " + ShellWords.quote(name)).orElse("");
    }

    List<String> arguments() {
        return given.map(name -> "--stack=" + name).stream().toList();
    }

    Optional<String> configurationFile() {
        return given.map(name -> "Pulumi." + name.substring(name.lastIndexOf('/') + 1) + ".yaml");
    }

    @Override
    public String toString() {
        return given.map(name -> "the stack '" + name + "'").orElse("the selected stack");
    }
}
