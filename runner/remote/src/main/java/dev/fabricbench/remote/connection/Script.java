package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** POSIX shell text that takes its values as arguments. */
public record Script(String text, Kind kind) {
    /** How much a shell may economise on a script. */
    public enum Kind {
        /** Sent each time it runs. */
        ONE_OFF,
        /** Sent once to each shell. */
        REUSED,
        /** Sent once, and run without the guard against output from children that outlive it. */
        SELF_CONTAINED
    }

    /** Joins the {@code .sh} resources beside a class, in order: libraries first, then the script. */
    public static Script resource(Class<?> owner, String... names) {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            try (InputStream resource = requireNonNull(owner.getResourceAsStream(name), name)) {
                new String(resource.readAllBytes(), UTF_8)
                        .lines()
                        .forEach(line -> text.append(line).append('\n'));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new Script(text.toString(), Kind.REUSED);
    }

    /** Promises that the script leaves no process running, which saves about eight forks a call. */
    public Script selfContained() {
        return new Script(text, Kind.SELF_CONTAINED);
    }

    public Command call(String... arguments) {
        return call(List.of(arguments));
    }

    public Command call(List<String> arguments) {
        return new Command(
                this,
                arguments,
                Input.NONE,
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                OutputListener.NONE,
                Optional.empty());
    }
}
