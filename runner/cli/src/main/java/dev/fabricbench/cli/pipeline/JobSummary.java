package dev.fabricbench.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Markdown that GitHub shows on a run's page. Elsewhere there is no file, and nothing is written. */
public record JobSummary(Optional<Path> file) {
    /** GitHub drops a step's whole summary above 1 MiB, and a step writes up to two parts. */
    private static final int MOST_BYTES = 500_000;

    public static JobSummary of(Map<String, String> environment) {
        return new JobSummary(Optional.ofNullable(environment.get("GITHUB_STEP_SUMMARY"))
                .filter(name -> !name.isEmpty())
                .map(Path::of));
    }

    /** Adds plain lines as an indented block, which no text in it can end. */
    void section(String title, List<String> lines) {
        add("## " + title + "\n\n" + String.join("\n", lines).indent(4));
    }

    void add(String markdown) {
        String text = markdown.getBytes(UTF_8).length <= MOST_BYTES
                ? markdown
                : "This part is too long to show here. See the job's log and results.";
        file.ifPresent(path -> {
            try {
                Files.writeString(path, text.stripTrailing() + "\n\n", CREATE, APPEND);
            } catch (IOException e) {
                throw ProblemException.cannotStart("cannot write the job's summary: " + e);
            }
        });
    }
}
