package dev.fabricbench.cli.step;

import dev.fabricbench.bench.sweep.Pairing;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Optional;

/** The options that make a step a sweep of pairs. */
final class SweepOptions {
    private static final Option<String> PAIRS =
            Option.text("pairs", "Sweeps pairs of hosts: all, or the number of partners for each host.");
    private static final Option<Long> CONCURRENT = BenchmarkOptions.count(
            "concurrent_pairs", 100_000, "How many pairs of a sweep run side by side; by default all that can.");
    private static final Option<Long> TOLERANCE =
            BenchmarkOptions.count("tolerance", 99, "The percentage by which a pair may fall behind the others; 20.");

    static final List<Option<?>> ALL = List.of(PAIRS, CONCURRENT, TOLERANCE);

    private SweepOptions() {}

    static Optional<Pairing> pairing(ModuleArguments given) {
        if (given.find(PAIRS).isEmpty()
                && (given.find(CONCURRENT).isPresent() || given.find(TOLERANCE).isPresent())) {
            throw ProblemException.taskFailed("concurrent_pairs and tolerance are for a sweep. Add pairs: all.");
        }
        return given.find(PAIRS)
                .map(pairs -> new Pairing(
                        partners(pairs),
                        given.find(CONCURRENT).map(Long::intValue).orElse(Pairing.UNLIMITED),
                        given.find(TOLERANCE).map(percent -> percent / 100.0).orElse(Pairing.ALL.tolerance())));
    }

    private static int partners(String pairs) {
        if (pairs.equals("all")) {
            return Pairing.UNLIMITED;
        }
        if (!pairs.matches("[1-9][0-9]{0,5}")) {
            throw ProblemException.taskFailed(
                    "pairs: '" + pairs + "' is neither 'all' nor a number of partners for each host, such as 4.");
        }
        return Integer.parseInt(pairs);
    }
}
