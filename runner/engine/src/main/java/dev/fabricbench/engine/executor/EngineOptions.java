package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.engine.template.Scope;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What the command line says about a run.
 *
 * @param forks how many hosts work at once
 */
public record EngineOptions(
        TaskOptions tasks, TaskSelection selection, Scope extraVariables, int forks, boolean forceHandlers) {
    /** As good as all hosts at once, and few enough threads for any machine. */
    public static final int DEFAULT_FORKS = 512;

    /** The extra variables, and the magic ones that repeat these options. */
    Scope variables() {
        Map<String, Object> magic = new LinkedHashMap<>();
        magic.put("ansible_check_mode", tasks.check());
        magic.put("ansible_diff_mode", tasks.diff());
        magic.put("ansible_verbosity", (long) tasks.verbosity());
        magic.put("ansible_forks", (long) forks);
        magic.put("ansible_run_tags", selection.tags());
        magic.put("ansible_skip_tags", selection.skipTags());
        selection.limit().ifPresent(limit -> magic.put("ansible_limit", limit));
        magic.put(
                "ansible_version",
                Map.of("full", "2.20.3", "string", "2.20.3", "major", 2L, "minor", 20L, "revision", 3L));
        return extraVariables.with(Scope.data(magic));
    }
}
