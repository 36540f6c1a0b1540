package dev.fabricbench.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a command line did, run in this process and without a terminal. */
public record Cli(int exitCode, String out, String err) {
    public static Cli run(Object... arguments) {
        return runWith(Map.of(), List.of(arguments));
    }

    public static Cli runWith(Map<String, String> moreEnvironment, List<?> arguments) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(moreEnvironment);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                new Surroundings(environment, Optional.empty()),
                arguments.stream().map(Object::toString).toArray(String[]::new));
        return new Cli(exitCode, out.toString(), err.toString());
    }
}
