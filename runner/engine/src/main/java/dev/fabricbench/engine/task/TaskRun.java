package dev.fabricbench.engine.task;

import dev.fabricbench.engine.output.Heartbeat;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.PlayScopes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A task to run once.
 *
 * @param hosts one host, or all that a cluster module is given; the first supplies the variables
 */
public record TaskRun(TaskServices services, PlayScopes scopes, Task task, List<String> hosts, TaskOutput output) {
    /** Runs the task with its loop, shows the results, and changes nothing in the engine. */
    public TaskResult run() {
        try (Heartbeat.Activity activity = services.heartbeat().begin(output.title(), host())) {
            return task.loop().isPresent()
                    ? new LoopExecutor(this, task.loop().get(), activity).run()
                    : new TaskExecutor(this, Bindings.NONE, activity).runAndShow();
        }
    }

    String host() {
        return hosts.get(0);
    }

    /** The task's keywords with a host's variables, which include those of its connection that nothing has set. */
    public KeywordValues keywords(String host) {
        return new KeywordValues(
                task.keywords(),
                services.templates(),
                implied(host).with(settings(host).scope()));
    }

    /** The same for a delegated task, where what the host has not set describes the connection to the delegate. */
    KeywordValues keywords(String host, String delegate) {
        Scope ofDelegate = keywords(delegate).scope();
        Map<String, Object> connection = new HashMap<>();
        // As in Ansible, inventory_hostname stays that of the task's own host there.
        connection.put(
                "ansible_delegated_vars",
                new DelegatedVariables(delegate, ofDelegate.with(Scope.data(Map.of("inventory_hostname", host)))));
        for (String name : List.of("ansible_host", "ansible_port", "ansible_user", "ansible_connection")) {
            services.templates().variable(name, ofDelegate).ifPresent(value -> connection.put(name, value));
        }
        return new KeywordValues(
                task.keywords(),
                services.templates(),
                Scope.data(connection).with(settings(host).scope()));
    }

    /** The task's keywords with just the variables that a host really has. */
    public KeywordValues settings(String host) {
        return new KeywordValues(task.keywords(), services.templates(), scopes.of(host, task.ancestry()));
    }

    private Scope implied(String host) {
        Map<String, Object> implied = new HashMap<>();
        implied.put("ansible_host", host);
        implied.put(
                "ansible_connection",
                innermost(Keyword.CONNECTION)
                        .or(services.options().login()::connection)
                        .orElse("ssh"));
        innermost(Keyword.REMOTE_USER)
                .or(services.options().login()::user)
                .or(() -> Optional.ofNullable(
                        services.options().login().configured().get("ansible_user")))
                .ifPresent(user -> implied.put("ansible_user", user));
        return Scope.data(implied);
    }

    private Optional<Object> innermost(Keyword keyword) {
        return task.keywords().innermost(keyword).filter(value -> !Templates.isTemplate(value.toString()));
    }
}
