package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Python;
import java.util.List;
import java.util.Map;

/** Tests of a task's registered result. */
enum ResultTest implements Builtin {
    FAILED,
    SUCCEEDED,
    CHANGED,
    SKIPPED,
    UNREACHABLE,
    REACHABLE,
    STARTED,
    FINISHED,
    TIMEDOUT;

    @Override
    public String signature() {
        return "";
    }

    @Override
    public Object apply(Call call) {
        Map<?, ?> result = Containers.mapping(call.subject());
        return switch (this) {
            case FAILED, SKIPPED, UNREACHABLE -> Python.isTrue(result.get(jinjaName()));
            case SUCCEEDED -> !Python.isTrue(result.get("failed"));
            case REACHABLE -> !Python.isTrue(result.get("unreachable"));
            case STARTED, FINISHED -> !result.containsKey(jinjaName()) || Python.isTrue(result.get(jinjaName()));
            case TIMEDOUT ->
                result.get("timedout") instanceof Map<?, ?> timeout && Python.isTrue(timeout.get("period"));
            case CHANGED ->
                !result.containsKey("changed") && result.get("results") instanceof List<?> items
                        ? items.stream()
                                .anyMatch(item -> item instanceof Map<?, ?> each && Python.isTrue(each.get("changed")))
                        : Python.isTrue(result.get("changed"));
        };
    }
}
