package dev.fabricbench.engine.task;

import dev.fabricbench.engine.module.TaskConsole;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Become;
import dev.fabricbench.remote.connection.Connection;
import dev.fabricbench.remote.connection.LocalEndpoint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a module is given on one host.
 *
 * @param target the host that commands go to: the task's, or its delegate
 * @param settings the keywords with the target's variables, which say how to reach it
 * @param deadline by {@link System#nanoTime}
 */
record HostContext(
        TaskServices services,
        Task task,
        String host,
        String taskName,
        KeywordValues keywords,
        String target,
        KeywordValues settings,
        Map<String, String> environment,
        Optional<Long> deadline,
        TaskConsole console)
        implements TaskContext {

    @Override
    public Connection connection() {
        Path directory = task.ancestry().playbookDirectory();
        // A delegate, such as a file server, may well serve several runs.
        return target.equals(host)
                ? services.connections().claiming(target, settings, directory)
                : services.connections().to(target, settings, directory);
    }

    @Override
    public boolean isLocal() {
        return services.connections().endpoint(target, settings, task.ancestry().playbookDirectory())
                instanceof LocalEndpoint;
    }

    @Override
    public Optional<Become> become() {
        return services.connections().become(settings);
    }

    @Override
    public Optional<Duration> timeout() {
        return deadline.map(end -> Duration.ofNanos(Math.max(1, end - System.nanoTime())));
    }

    @Override
    public boolean checkMode() {
        return keywords.flag(Keyword.CHECK_MODE, services.options().check());
    }

    @Override
    public boolean diffMode() {
        return keywords.flag(Keyword.DIFF, services.options().diff());
    }

    @Override
    public int verbosity() {
        return services.options().verbosity();
    }

    @Override
    public Templates templates() {
        return services.templates();
    }

    @Override
    public Scope scope() {
        return keywords.scope();
    }

    @Override
    public List<Path> searchPath() {
        return task.ancestry().searchPath();
    }

    @Override
    public Cancellation cancellation() {
        return services.cancellation();
    }

    /** Leaves out the variables, any of which may be secret. */
    @Override
    public String toString() {
        return taskName + " on " + host;
    }
}
