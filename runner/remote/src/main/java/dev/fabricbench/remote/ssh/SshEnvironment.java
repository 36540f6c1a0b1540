package dev.fabricbench.remote.ssh;

import java.io.Console;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** What all SSH connections of a run share: the user's files, agent and terminal. */
public final class SshEnvironment {
    /** By default sshd starts to drop connections when ten have not logged in yet. */
    private static final int LOGINS_AT_ONCE = 8;

    /** Asks the user for a secret. */
    public interface Prompt {
        /** Returns nothing if there is nobody to ask. */
        Optional<char[]> ask(String question);
    }

    private final Path home;
    private final Map<String, String> variables;
    private final Prompt prompt;
    private final Map<Path, KeyFile> keys = new ConcurrentHashMap<>();
    private final Map<String, Semaphore> loginTurns = new ConcurrentHashMap<>();

    public SshEnvironment(Path home, Map<String, String> variables, Prompt prompt) {
        this.home = home;
        this.variables = variables;
        this.prompt = prompt;
    }

    /** Returns the environment of the user who runs this process. */
    public static SshEnvironment ofUser() {
        return new SshEnvironment(
                Path.of(System.getProperty("user.home")), System.getenv(), SshEnvironment::askTerminal);
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    /** Returns the known_hosts file for hosts whose keys are kept under an alias. */
    public Path pinFile() {
        return variable("XDG_STATE_HOME")
                .map(Path::of)
                .orElse(home.resolve(".local/state"))
                .resolve("fabricbench/known_hosts");
    }

    Map<String, String> variables() {
        return variables;
    }

    /** Expands a leading {@code ~/}. */
    Path path(String name) {
        return name.startsWith("~/") ? home.resolve(name.substring(2)) : Path.of(name);
    }

    /** Reads a key once, so that its passphrase is asked for once. */
    KeyFile key(Path file) {
        KeyFile key = keys.computeIfAbsent(file, unused -> new KeyFile(file, prompt));
        if (key.problem().isPresent()) {
            // An earlier play may yet write it.
            keys.remove(file);
        }
        return key;
    }

    Semaphore loginTurns(String server) {
        return loginTurns.computeIfAbsent(server, unused -> new Semaphore(LOGINS_AT_ONCE));
    }

    private static synchronized Optional<char[]> askTerminal(String question) {
        Optional<Console> terminal = Optional.ofNullable(System.console());
        return terminal.map(console -> console.readPassword("%s", question));
    }
}
