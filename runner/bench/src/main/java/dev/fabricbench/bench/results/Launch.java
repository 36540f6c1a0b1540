package dev.fabricbench.bench.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One start of a tool on one path, which is the unit of statistics.
 *
 * @param raw the file with its command and output, relative to the run's folder
 * @param samples what it printed, which counts only if it succeeded
 * @param findings what its output explains
 */
public record Launch(
        Slot slot,
        String command,
        String raw,
        Ending ending,
        Evidence evidence,
        List<Sample> samples,
        List<Finding> findings) {

    /**
     * A launch's place in the schedule; a resumed run skips the slots that are filled.
     *
     * @param step the name that the recorder gave the step
     * @param block from 1; a block has one launch of every path, and speedups are resampled by it
     * @param retest whether a sweep is measuring a suspect again
     * @param round launches of a step with the same round ran side by side; 0 if that is not known
     */
    public record Slot(
            String step, String tool, @JsonUnwrapped MeasurementKey key, int block, boolean retest, int round)
            implements Keyed {
        public Slot(
                String step,
                String tool,
                String path,
                int block,
                List<String> hosts,
                List<String> devices,
                int ranks,
                boolean retest) {
            this(step, tool, new MeasurementKey(path, hosts, devices, ranks), block, retest, 0);
        }

        /** A launch that is made again fills the same slot in another round. */
        public Slot inRound(int round) {
            return new Slot(step, tool, key, block, retest, round);
        }
    }

    /**
     * When and how a launch ended.
     *
     * @param killed whether a process outlived its grace period and needed KILL
     * @param suspect why its figures may be off, such as an earlier forced stop of GPU workers
     */
    public record Ending(
            Outcome outcome,
            Instant started,
            double seconds,
            @Nullable Integer exitCode,
            boolean killed,
            @Nullable String suspect) {}

    /** Exit code 0 is not enough to succeed: the output must hold what was asked for. */
    public enum Outcome implements Labelled {
        SUCCEEDED,
        FAILED,
        TIMED_OUT,
        INTERRUPTED
    }

    public Launch {
        Stream.of(slot, ending, evidence)
                .forEach(field -> requireNonNull(field, "a launch needs its slot, ending and evidence"));
        command = requireNonNullElse(command, "");
        samples = samples.stream()
                .filter(sample -> sample.role() != Sample.Role.DETAIL)
                .toList();
        findings = List.copyOf(findings);
    }

    public boolean succeeded() {
        return ending.outcome() == Outcome.SUCCEEDED;
    }

    /** Whether it went wrong by itself, as opposed to being interrupted. */
    public boolean failed() {
        return ending.outcome() == Outcome.FAILED || ending.outcome() == Outcome.TIMED_OUT;
    }

    /** The figure that stands for it: the bandwidth of its largest message, or else a figure of its smallest. */
    public Optional<Sample> headline() {
        List<Sample> primary = samples.stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .toList();
        Comparator<Sample> bySize = Comparator.comparingLong(sample -> requireNonNullElse(sample.bytes(), 0L));
        return primary.stream()
                .filter(sample -> sample.metric().equals(Metric.BANDWIDTH))
                .max(bySize)
                .or(() -> primary.stream().min(bySize));
    }

    /** Its answer for its largest message, which tells most of a slow link or node. A bandwidth comes before a time. */
    public Optional<Sample> largestFigure() {
        return samples.stream()
                .filter(sample -> succeeded() && sample.role() == Sample.Role.PRIMARY)
                .max(Comparator.comparingLong((Sample sample) -> requireNonNullElse(sample.bytes(), 0L))
                        .thenComparing(sample -> sample.metric().equals(Metric.BANDWIDTH)));
    }
}
