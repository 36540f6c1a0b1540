package dev.fabricbench.engine.module;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Connection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the engine hands a module for one task, or one item of its loop, on one host. */
public interface TaskContext {
    /** The host's name in the inventory, also when the task is delegated. */
    String host();

    String taskName();

    /** The connection to the host, or to its delegate. Modules that work on the controller never ask for it. */
    Connection connection();

    /** Whether {@link #connection} leads to the machine that the runner is on, without SSH. */
    boolean isLocal();

    Optional<Become> become();

    /** The rendered keyword {@code environment}. */
    Map<String, String> environment();

    /** What is left of the keyword {@code timeout}. */
    Optional<Duration> timeout();

    boolean checkMode();

    boolean diffMode();

    /** The number of {@code -v} flags. */
    int verbosity();

    Templates templates();

    /** The task's variables. */
    Scope scope();

    /** The folders of the task's roles, of its file and of the playbook, as in {@code ansible_search_path}. */
    List<Path> searchPath();

    Cancellation cancellation();

    TaskConsole console();

    /** The resolved value of a variable, unless it is absent or null. */
    default Optional<Object> variable(String name) {
        return templates().variable(name, scope());
    }
}
