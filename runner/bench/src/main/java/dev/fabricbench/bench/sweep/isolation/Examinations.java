package dev.fabricbench.bench.sweep.isolation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Examines rails, and remembers the outcomes of the last analysis. The late retests of a large sweep touch few rails, and
 * examining the others again would take longer than the retests.
 */
public final class Examinations {
    private Map<Input, Outcome> earlier = Map.of();
    private Map<Input, Outcome> latest = new HashMap<>();

    /** All that an outcome depends on. */
    private record Input(
            RailReadings sheet, long revision, PassThreshold threshold, Map<String, Fault.Kind> blamed, int ends) {}

    /** What one rail asks for and shows, with the hosts that are at fault on it or on the rails before it. */
    record Outcome(List<Retest> retests, List<Fault> faults, Map<String, Fault.Kind> blamed) {}

    /** Forgets the outcomes that the last analysis had no use for. */
    void startAnalysis() {
        earlier = latest;
        latest = new HashMap<>();
    }

    Outcome of(RailReadings sheet, PassThreshold threshold, Map<String, Fault.Kind> blamed, int ends) {
        return latest.computeIfAbsent(new Input(sheet, sheet.revision(), threshold, blamed, ends), input -> {
            Outcome known = earlier.get(input);
            return known != null ? known : examine(input);
        });
    }

    private static Outcome examine(Input input) {
        Map<String, Fault.Kind> blamed = new HashMap<>(input.blamed());
        Scoreboard board = new FaultIsolation(input.sheet(), blamed, input.ends()).examine(input.threshold());
        return new Outcome(board.wanted(), board.faults(), Map.copyOf(blamed));
    }
}
