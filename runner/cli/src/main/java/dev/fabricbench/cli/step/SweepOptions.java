package dev.fabricbench.cli.step;

import dev.fabricbench.bench.results.Durations;
import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.bench.sweep.TrafficPattern;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The options that make a step a sweep of pairs. */
final class SweepOptions {
    private static final Duration LONGEST = Duration.ofDays(7);

    private static final Option<String> PAIRS =
            Option.text("pairs", "Sweeps pairs of hosts: auto, all, or the number of partners for each host.");
    private static final Option<Long> CONCURRENT = BenchmarkOptions.count(
            "concurrent_pairs", 100_000, "How many pairs of a sweep run side by side; by default all that can.");
    private static final Option<Long> TOLERANCE =
            BenchmarkOptions.count("tolerance", 99, "The percentage by which a pair may fall behind the others; 20.");
    private static final Option<String> DURATION =
            Option.text("duration", "How long a sweep goes on in changing pairs, such as 90s, 30m or 2h.");

    private static final Option<String> PATTERN = Option.text(
                    "pattern", "Loads the whole fabric, in place of a sweep of pairs.")
            .oneOf("bisection", "incast");

    static final List<Option<?>> ALL = List.of(PAIRS, CONCURRENT, TOLERANCE, DURATION, PATTERN);

    private SweepOptions() {}

    static Optional<Pairing> pairing(ModuleArguments given) {
        if (given.find(PATTERN).isPresent()) {
            if (Stream.of(PAIRS, CONCURRENT, TOLERANCE, DURATION)
                    .anyMatch(option -> given.find(option).isPresent())) {
                throw ProblemException.failed(
                        "a pattern chooses its own pairs, and runs them all at once. Remove pairs, concurrent_pairs, tolerance and duration.");
            }
            return Optional.of(
                    Pairing.of(TrafficPattern.valueOf(given.get(PATTERN).toUpperCase(Locale.ROOT))));
        }
        Optional<Duration> duration = given.find(DURATION).map(SweepOptions::duration);
        if (given.find(PAIRS).isEmpty() && duration.isEmpty()) {
            if (given.find(CONCURRENT).isPresent() || given.find(TOLERANCE).isPresent()) {
                throw ProblemException.failed("concurrent_pairs and tolerance are for a sweep. Add pairs: all.");
            }
            return Optional.empty();
        }
        return Optional.of(new Pairing(
                partners(given.find(PAIRS).orElse("auto")),
                given.find(CONCURRENT).map(Long::intValue).orElse(Pairing.UNLIMITED),
                given.find(TOLERANCE).map(percent -> percent / 100.0).orElse(Pairing.USUAL_TOLERANCE),
                duration,
                Set.of(),
                Optional.empty()));
    }

    private static int partners(String pairs) {
        if (pairs.equals("all") || pairs.equals("auto")) {
            return pairs.equals("all") ? Pairing.UNLIMITED : Pairing.AUTO;
        }
        if (!pairs.matches("[1-9][0-9]{0,5}")) {
            throw ProblemException.failed("pairs: '" + pairs
                    + "' is neither 'auto' nor 'all' nor a number of partners for each host, such as 4.");
        }
        return Integer.parseInt(pairs);
    }

    private static Duration duration(String text) {
        return Durations.parse(text)
                .filter(time -> !time.isZero() && time.compareTo(LONGEST) <= 0)
                .orElseThrow(() -> ProblemException.failed("duration: '" + text
                        + "' is no time of up to 7 days with a unit. Write it like 90s, 30m or 1h30m."));
    }
}
