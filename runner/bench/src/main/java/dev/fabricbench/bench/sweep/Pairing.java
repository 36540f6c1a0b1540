package dev.fabricbench.bench.sweep;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * What a playbook asks of a sweep.
 *
 * @param partners how many others each host is measured with, at most
 * @param concurrent how many pairs run side by side, at most
 * @param tolerance the share by which a pair may fall behind the others
 * @param duration how long to go on for, with ever other pairs
 * @param pattern a load to judge as a whole, in place of a search for faults
 * @param focus the hosts to measure against the others; empty for all
 */
public record Pairing(
        int partners,
        int concurrent,
        double tolerance,
        Optional<Duration> duration,
        Set<String> focus,
        Optional<TrafficPattern> pattern) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** For {@code partners}: all in a small cluster, and a sample in a large one. */
    public static final int AUTO = 0;

    public static final double USUAL_TOLERANCE = 0.2;
    public static final Pairing ALL = new Pairing(UNLIMITED, UNLIMITED, USUAL_TOLERANCE);
    public static final Pairing USUAL = new Pairing(AUTO, UNLIMITED, USUAL_TOLERANCE);

    public Pairing(int partners, int concurrent, double tolerance) {
        this(partners, concurrent, tolerance, Optional.empty(), Set.of(), Optional.empty());
    }

    public Pairing lasting(Duration duration) {
        return new Pairing(partners, concurrent, tolerance, Optional.of(duration), focus, pattern);
    }

    public Pairing focusedOn(Set<String> suspects) {
        return new Pairing(partners, concurrent, tolerance, duration, Set.copyOf(suspects), pattern);
    }

    public static Pairing of(TrafficPattern pattern) {
        return new Pairing(AUTO, UNLIMITED, USUAL_TOLERANCE, Optional.empty(), Set.of(), Optional.of(pattern));
    }
}
