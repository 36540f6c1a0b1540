package dev.fabricbench.bench.fabric;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * A node's counters at one moment, by their files below the top of sysfs.
 *
 * @param time by the node's own clock, which does not count the way to the runner
 */
public record CounterSnapshot(Duration time, Map<String, Long> values) {
    public Optional<Long> value(String file) {
        return Optional.ofNullable(values.get(file));
    }

    /** Nothing for a counter that was reset in between, or that is stuck at the end of its 32 bits. */
    public Optional<Long> growthSince(CounterSnapshot earlier, String file) {
        Long start = earlier.values.get(file);
        Long end = values.get(file);
        return start == null || end == null || end < start || end == 0xFFFF_FFFFL
                ? Optional.empty()
                : Optional.of(end - start);
    }
}
