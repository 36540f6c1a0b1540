package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to log in. */
final class LoginOptions {
    private static final int PIPE_SECONDS = 15;

    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            description = "Log in as this user, unless the inventory names one.")
    private @Nullable String user;

    @Option(
            names = {"--private-key", "--key-file"},
            paramLabel = "FILE",
            description = "Log in with this key, unless the inventory names one.")
    private @Nullable String privateKey;

    @Option(
            names = {"-c", "--connection"},
            paramLabel = "ssh|local",
            description = "How to reach hosts. Default: ssh.")
    private @Nullable String connection;

    @Option(
            names = {"-b", "--become"},
            description = "Run tasks through sudo.")
    private boolean become;

    @Option(
            names = "--become-user",
            paramLabel = "USER",
            description = "The user that sudo runs tasks as. Default: root.")
    private @Nullable String becomeUser;

    @Option(
            names = {"-K", "--ask-become-pass"},
            description = "Ask for the sudo password; without a terminal, read it from standard input.")
    private boolean askBecomePassword;

    private boolean runsOwnPlaybook;

    /** Lets Ansible's settings apply in full, as they do to a playbook of the user's own. */
    void forOwnPlaybook(boolean asksBecomePassword) {
        runsOwnPlaybook = true;
        askBecomePassword |= asksBecomePassword;
    }

    TaskOptions.Login login(Optional<Console> terminal, AnsibleConfig config) {
        Optional<Path> key = Optional.ofNullable(privateKey).map(UserPaths::expand);
        if (key.filter(file -> !Files.exists(file)).isPresent()) {
            throw ProblemException.cannotStart("the private key " + privateKey + " does not exist.");
        }
        return new TaskOptions.Login(
                Optional.ofNullable(connection),
                Optional.ofNullable(user),
                key,
                become,
                Optional.ofNullable(becomeUser),
                askBecomePassword
                        ? Optional.of(askPassword(terminal)).filter(password -> !password.isEmpty())
                        : Optional.empty(),
                config.login(),
                runsOwnPlaybook);
    }

    private static String askPassword(Optional<Console> terminal) {
        return terminal.map(console -> Optional.ofNullable(console.readPassword("BECOME password: "))
                        .map(String::new))
                .orElseGet(LoginOptions::readUnseenLine)
                .orElseThrow(() ->
                        ProblemException.cannotStart("-K got no password. Type one, or pipe it to standard input."));
    }

    /** Java has no console once the output is piped, though the input may still be a terminal that would echo. */
    private static Optional<String> readUnseenLine() {
        boolean isTerminal = stty("-echo");
        try {
            if (isTerminal) {
                System.err.println("BECOME password: ");
            }
            CompletableFuture<Optional<String>> line =
                    CompletableFuture.supplyAsync(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                            .lines()
                            .findFirst());
            // Some CI systems leave standard input open, and nobody will ever write to it.
            return (isTerminal ? line : line.completeOnTimeout(Optional.empty(), PIPE_SECONDS, TimeUnit.SECONDS))
                    .join();
        } finally {
            if (isTerminal) {
                stty("echo");
            }
        }
    }

    private static boolean stty(String setting) {
        try {
            return new ProcessBuilder("stty", setting)
                            .redirectInput(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }
}
