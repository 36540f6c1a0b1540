package dev.fabricbench.cli.run;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.results.Invocation;
import dev.fabricbench.engine.config.AnsibleConfig;
import dev.fabricbench.engine.executor.EngineOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A run of playbooks, as the command line describes it.
 *
 * @param playbooks files, or names of bundled playbooks
 * @param previews what to show instead of running
 * @param resume whether to finish the run in the results folder
 * @param environment the runner's own, for lookups
 */
public record RunRequest(
        List<String> playbooks,
        Target target,
        EngineOptions options,
        AnsibleConfig config,
        Set<Preview> previews,
        Optional<Path> results,
        boolean resume,
        Invocation invocation,
        Map<String, String> environment) {

    public enum Preview {
        SYNTAX,
        HOSTS,
        TASKS
    }

    /** What reports call a run of these playbooks. */
    public static String title(List<String> playbooks) {
        return playbooks.stream().map(PlaybookFiles::title).collect(joining(", "));
    }
}
