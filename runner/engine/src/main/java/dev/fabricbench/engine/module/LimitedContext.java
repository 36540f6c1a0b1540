package dev.fabricbench.engine.module;

import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Connection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A task's context with an earlier deadline. */
record LimitedContext(TaskContext task, Instant deadline) implements TaskContext {
    @Override
    public Optional<Duration> timeout() {
        Duration left = Duration.ofMillis(
                Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
        return task.timeout().filter(own -> own.compareTo(left) < 0).or(() -> Optional.of(left));
    }

    @Override
    public String host() {
        return task.host();
    }

    @Override
    public String taskName() {
        return task.taskName();
    }

    @Override
    public Connection connection() {
        return task.connection();
    }

    @Override
    public boolean isLocal() {
        return task.isLocal();
    }

    @Override
    public Optional<Become> become() {
        return task.become();
    }

    @Override
    public Map<String, String> environment() {
        return task.environment();
    }

    @Override
    public boolean checkMode() {
        return task.checkMode();
    }

    @Override
    public boolean diffMode() {
        return task.diffMode();
    }

    @Override
    public int verbosity() {
        return task.verbosity();
    }

    @Override
    public Templates templates() {
        return task.templates();
    }

    @Override
    public Scope scope() {
        return task.scope();
    }

    @Override
    public List<Path> searchPath() {
        return task.searchPath();
    }

    @Override
    public Cancellation cancellation() {
        return task.cancellation();
    }

    @Override
    public TaskConsole console() {
        return task.console();
    }
}
