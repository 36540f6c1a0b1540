package dev.fabricbench.engine.task;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.UnsafeText;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.OutputTooLargeException;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a task, or one item of its loop, ended.
 *
 * @param values what {@code register} stores
 * @param ignored whether the playbook has asked to go on after this failure or loss
 */
public record TaskResult(
        Status status, Map<String, @Nullable Object> values, List<Consequence> consequences, boolean ignored) {
    /** In a loop, the latest that any item has is the task's. */
    public enum Status {
        SKIPPED,
        OK,
        UNREACHABLE,
        FAILED
    }

    private static final String LOST_HOST = "host";

    static TaskResult of(Status status, Map<String, ? extends @Nullable Object> values) {
        return new TaskResult(status, Map.of("changed", false), List.of(), false).with(values);
    }

    public static TaskResult failed(String message) {
        return of(Status.FAILED, Map.of("failed", true)).with("msg", message);
    }

    static TaskResult unreachable(String message) {
        return of(Status.UNREACHABLE, Map.of("unreachable", true)).with("msg", message);
    }

    static TaskResult skipped(Object falseCondition) {
        return of(Status.SKIPPED, Map.of("skipped", true))
                .with("skip_reason", "Conditional result was False")
                .with("false_condition", falseCondition instanceof UnsafeText text ? text.text() : falseCondition);
    }

    /** Runs a step, and turns what a user or a host can cause into a failure. */
    static TaskResult guarded(Supplier<TaskResult> step) {
        try {
            return step.get();
        } catch (UnreachableException e) {
            return e.step() == UnreachableException.Step.SUDO
                    ? failed(messageOf(e))
                    : unreachable(messageOf(e)).with(LOST_HOST, e.host());
        } catch (CommandTimeoutException e) {
            return failed(messageOf(e))
                    .with(
                            "timedout",
                            Map.of("period", Math.max(1, Math.round(e.timeout().toMillis() / 1000.0))));
        } catch (TemplateException
                | ProblemException
                | OutputTooLargeException
                | UncheckedIOException
                | IllegalArgumentException e) {
            return failed(messageOf(e));
        }
    }

    static String messageOf(RuntimeException failure) {
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }

    public boolean changed() {
        return Boolean.TRUE.equals(values.get("changed"));
    }

    /** Whether the host failed or was lost, be that ignored or not. */
    public boolean wentWrong() {
        return status == Status.FAILED || status == Status.UNREACHABLE;
    }

    public <T extends Consequence> Stream<T> consequences(Class<T> kind) {
        return consequences.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The host whose loss this is, which for a cluster module may be any of its hosts. */
    public Optional<String> lostHost() {
        return status == Status.UNREACHABLE && values.get(LOST_HOST) instanceof String host
                ? Optional.of(host)
                : Optional.empty();
    }

    /** A cluster module's outcome for one of its hosts. If another host was lost, this one has failed. */
    public TaskResult sharedWith(String host) {
        boolean lostAnother = status == Status.UNREACHABLE && !host.equals(values.get(LOST_HOST));
        return lostAnother ? failed(String.valueOf(values.get("msg"))).ignoredIf(ignored) : this;
    }

    /** Drops the values of a success, which may be megabytes of output. */
    public TaskResult brief() {
        return wentWrong() ? this : new TaskResult(status, Map.of("changed", changed()), consequences, ignored);
    }

    TaskResult with(String name, @Nullable Object value) {
        return with(Collections.singletonMap(name, value));
    }

    TaskResult with(Map<String, ? extends @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(values);
        all.putAll(more);
        return new TaskResult(status, Collections.unmodifiableMap(all), consequences, ignored);
    }

    TaskResult failedIf(boolean failed) {
        return new TaskResult(failed ? Status.FAILED : Status.OK, values, consequences, ignored).with("failed", failed);
    }

    TaskResult causing(List<? extends Consequence> more) {
        return new TaskResult(
                status,
                values,
                Stream.<Consequence>concat(consequences.stream(), more.stream()).toList(),
                ignored);
    }

    TaskResult ignoredIf(boolean ignore) {
        return new TaskResult(status, values, consequences, ignore);
    }
}
