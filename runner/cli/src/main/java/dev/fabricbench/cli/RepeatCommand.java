package dev.fabricbench.cli;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** The command line as it is stored with the results. */
final class RepeatCommand {
    private static final Pattern SECRET_ASSIGNMENT =
            Pattern.compile("(?i)(pass|pwd|secret|token|key|credential|auth)\\w*[\"']?\\s*[=:]|://[^/\\s]*@");

    private RepeatCommand() {}

    /** Leaves out the results folder, which a repeat cannot reuse, and each argument that seems to hold a secret. */
    static String of(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of("java", "-jar", "runner.jar"));
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals("--results") && rest.hasNext()) {
                rest.next();
            } else if (!argument.startsWith("--results=") && !argument.equals("--resume")) {
                boolean secret = !argument.startsWith("--private-key=")
                        && SECRET_ASSIGNMENT.matcher(argument).find();
                words.add(!secret ? argument : argument.startsWith("-") ? "-e<hidden>" : "<hidden>");
            }
        }
        return ShellWords.join(words);
    }
}
