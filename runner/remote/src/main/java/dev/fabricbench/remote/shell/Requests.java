package dev.fabricbench.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Writes commands as the shell text that driver.sh expects. It remembers which scripts one shell has. */
final class Requests {
    private static final String DRIVER =
            Script.resource(Requests.class, "stop.sh", "lease.sh", "driver.sh").text();

    private final Map<String, String> variableByScript = new HashMap<>();

    /** Loads the driver, which answers with a frame that ends in the shell's process id. */
    static byte[] driver(String mark) {
        return (DRIVER + "fb_mark=" + mark + "; fb_end $$\n").getBytes(UTF_8);
    }

    /** Starts the watch of lease.sh, which gives no answer. */
    static byte[] lease(String run, Duration length) {
        return ("{ fb_start_lease " + ShellWords.quote(run) + " " + length.toSeconds() + "; }\n").getBytes(UTF_8);
    }

    /** Returns one compound command, so that a shell runs none of a request that was cut short. */
    byte[] call(String driverFunction, Command command, byte[] input) {
        StringBuilder task = new StringBuilder();
        command.environment()
                .forEach((name, value) -> task.append("export " + name + "=" + ShellWords.quote(value) + "; "));
        task.append("set -- ").append(ShellWords.join(command.arguments()));

        StringBuilder request = new StringBuilder("{ ");
        String script = scriptWord(command.script(), request);
        request.append("fb_task() { " + task + "; eval " + script + "; }; ");
        request.append("fb_input=" + ShellWords.quoteBytes(input) + "; " + driverFunction + "; }\n");
        return request.toString().getBytes(UTF_8);
    }

    private String scriptWord(Script script, StringBuilder request) {
        if (script.kind() == Script.Kind.ONE_OFF) {
            return ShellWords.quote(script.text());
        }
        String variable = variableByScript.get(script.text());
        if (variable == null) {
            variable = "fb_script_" + variableByScript.size();
            request.append(variable + "=" + ShellWords.quote(script.text()) + "; ");
            variableByScript.put(script.text(), variable);
        }
        return "\"$" + variable + "\"";
    }
}
