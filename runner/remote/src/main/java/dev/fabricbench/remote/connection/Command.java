package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A script and all it runs with. Make one with {@link Script#call}, {@link #program} or {@link #shell}.
 *
 * <p>Arguments, environment and input travel on the shell's standard input, and appear in no
 * process list unless the script puts them there.
 */
public record Command(
        Script script,
        List<String> arguments,
        Input input,
        Map<String, String> environment,
        Optional<Become> become,
        Optional<Duration> timeout,
        OutputListener listener,
        Optional<OutputStream> stdoutTarget) {
    private static final Script PROGRAM = new Script("exec \"$@\"", Script.Kind.REUSED);
    private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    public Command {
        arguments = List.copyOf(arguments);
        environment = Collections.unmodifiableMap(new LinkedHashMap<>(environment));
    }

    /** Runs a program with exactly these words. */
    public static Command program(String... words) {
        return PROGRAM.call(words);
    }

    public static Command program(List<String> words) {
        return PROGRAM.call(words);
    }

    /** Runs a line of shell, which finds the arguments in {@code $1}, {@code $2} and so on. */
    public static Command shell(String line, String... arguments) {
        return new Script(line, Script.Kind.ONE_OFF).call(arguments);
    }

    public Command withInput(Input input) {
        return new Command(script, arguments, input, environment, become, timeout, listener, stdoutTarget);
    }

    public Command withInput(byte[] bytes) {
        return withInput(Input.of(bytes));
    }

    public Command withInput(String text) {
        return withInput(text.getBytes(UTF_8));
    }

    /**
     * Adds variables to the environment.
     *
     * @throws IllegalArgumentException if a shell cannot hold a variable of such a name
     */
    public Command withEnvironment(Map<String, String> variables) {
        for (String name : variables.keySet()) {
            if (!VARIABLE_NAME.matcher(name).matches()) {
                throw new IllegalArgumentException("'" + name + "' is not a valid name for an environment variable");
            }
        }
        Map<String, String> merged = new LinkedHashMap<>(environment);
        merged.putAll(variables);
        return new Command(script, arguments, input, merged, become, timeout, listener, stdoutTarget);
    }

    public Command withBecome(Optional<Become> become) {
        return new Command(script, arguments, input, environment, become, timeout, listener, stdoutTarget);
    }

    public Command withTimeout(Duration limit) {
        return new Command(script, arguments, input, environment, become, Optional.of(limit), listener, stdoutTarget);
    }

    /** Shows output to the listener as it arrives. The result still holds all of it. */
    public Command withListener(OutputListener listener) {
        return new Command(script, arguments, input, environment, become, timeout, listener, stdoutTarget);
    }

    /** Sends standard output to a stream, which stays open, instead of into the result. */
    public Command withStdoutTo(OutputStream target) {
        return new Command(script, arguments, input, environment, become, timeout, listener, Optional.of(target));
    }

    /** Says nothing of the contents, any of which may be secret. */
    @Override
    public String toString() {
        return "Command";
    }
}
