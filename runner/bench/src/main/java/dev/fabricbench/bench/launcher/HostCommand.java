package dev.fabricbench.bench.launcher;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A command on one host.
 *
 * @param secret its standard input, which is never shown. Only a command that runs before the launch can have one
 */
public record HostCommand(String host, Map<String, String> environment, List<String> words, Optional<String> secret) {
    public HostCommand {
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
        words = List.copyOf(words);
    }

    public HostCommand(String host, Map<String, String> environment, List<String> words) {
        this(host, environment, words, Optional.empty());
    }

    /** For running it without a watchdog. */
    public Command command() {
        Command command = Command.program(withEnvironment());
        return secret.map(command::withInput).orElse(command);
    }

    /** The words of a command that sets the environment and then runs the job. */
    public List<String> withEnvironment() {
        return environment.isEmpty()
                ? words
                : Stream.of(
                                Stream.of("env"),
                                environment.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue()),
                                words.stream())
                        .flatMap(Function.identity())
                        .toList();
    }

    /** As it would be typed: {@code node1$ env UCX_TLS=tcp ucx_perftest}. */
    @Override
    public String toString() {
        return host + "$ "
                + HelperScript.byName(withEnvironment()).stream()
                        .map(HostCommand::quote)
                        .collect(joining(" "));
    }

    /** Of a variable, only the value needs quotes. */
    private static String quote(String word) {
        String[] parts = word.split("=", 2);
        return parts.length == 2 && parts[0].matches("\\w+")
                ? parts[0] + "=" + ShellWords.quote(parts[1])
                : ShellWords.quote(word);
    }
}
