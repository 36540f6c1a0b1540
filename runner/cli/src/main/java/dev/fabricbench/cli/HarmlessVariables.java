package dev.fabricbench.cli;

import static java.util.stream.Collectors.toSet;

import dev.fabricbench.cli.run.Bundle;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables whose values may be stored with the results: those that our own playbooks and steps read. */
final class HarmlessVariables {
    /** A host's settings, and how it is reached. */
    private static final Pattern SETTINGS =
            Pattern.compile("(fabric|roce|mpi|ray|slurm|shuffle|pdsh|cluster)_\\w+|\\w+_path"
                    + "|conda_env|quick_checks|software_root|binder|progress_mode|s3_region|query"
                    + "|ansible_(host|port|user|connection|become|become_user|ssh_private_key_file)");

    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)pass|pwd|secret|token|credential|auth|key(?!_file$)");
    /** How a playbook takes a value from its user. */
    private static final Pattern OPTIONAL = Pattern.compile("(?<![.\\w])(\\w+) (?:\\| default\\(|is (?:not )?defined)");

    /** How it uses one that it gives a value under {@code vars}. */
    private static final Pattern USED = Pattern.compile("\\{\\{ (\\w+) [|}]");

    private static final Set<String> OF_PLAYBOOKS = Bundle.files().stream()
            .filter(file -> file.startsWith("playbooks/") && file.endsWith(".yaml") && !file.contains("/roles/"))
            .map(Bundle::text)
            .flatMap(HarmlessVariables::variablesOf)
            .collect(toSet());

    private HarmlessVariables() {}

    static boolean contains(String name) {
        return !SECRET_NAME.matcher(name).find() && (SETTINGS.matcher(name).matches() || OF_PLAYBOOKS.contains(name));
    }

    private static Stream<String> variablesOf(String playbook) {
        return Stream.of(OPTIONAL, USED)
                .flatMap(pattern -> pattern.matcher(playbook).results())
                .map(match -> match.group(1));
    }
}
