package dev.fabricbench.cli.pipeline;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What all jobs of one pipeline run know it by, also when one of them is repeated. */
public record RunId(String text) {
    public RunId {
        if (!text.matches("[\\w.:/-]{1,100}")) {
            throw ProblemException.cannotStart(
                    "the run's id is '" + text + "', but must be 1 to 100 letters, digits or any of _ . : / -");
        }
    }

    /** The given one, else that of GitHub Actions or GitLab. */
    public static RunId of(Optional<String> given, Map<String, String> environment) {
        return given.or(() -> Stream.of("GITHUB_RUN_ID", "CI_PIPELINE_ID")
                        .flatMap(variable -> Stream.ofNullable(environment.get(variable)))
                        .findFirst())
                .map(RunId::new)
                .orElseThrow(() -> ProblemException.cannotStart("neither GITHUB_RUN_ID nor CI_PIPELINE_ID is set;"
                        + " give --run ID, with the same ID to `ci prepare` and `ci destroy`."));
    }

    @Override
    public String toString() {
        return "run " + text;
    }
}
