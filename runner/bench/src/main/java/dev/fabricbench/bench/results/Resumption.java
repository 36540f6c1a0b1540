package dev.fabricbench.bench.results;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One use of {@code --resume}.
 *
 * @param launches how many the journal held then
 * @param interrupted the step that was under way; null if the run had reached its end, or had launched nothing
 * @param errors what stood against the run then, and had to be found again to count
 * @param restarted the steps that began anew, because other nodes were good by then
 */
public record Resumption(
        Instant started, int launches, @Nullable String interrupted, List<Finding> errors, List<String> restarted) {
    public Resumption {
        errors = List.copyOf(errors);
        restarted = List.copyOf(restarted);
    }

    public Resumption restarting(String step) {
        return new Resumption(
                started,
                launches,
                interrupted,
                errors,
                Stream.concat(restarted.stream(), Stream.of(step)).toList());
    }
}
