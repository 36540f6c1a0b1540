package dev.fabricbench.bench.sweep.isolation;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.results.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What adapters say of their own links. It names the slow nodes where no good pair is left to show them up. */
final class ReportedRates {
    /** A short launch can beat a link's rate by a little. */
    private static final double SLACK = 1.25;

    private ReportedRates() {}

    /** Whether a host's link runs at a clearly lower rate than the rail's best. */
    static boolean isLow(Scoreboard board, String host) {
        Rail rail = board.rail();
        double share = 1 - board.threshold().tolerance();
        return rail.rate()
                .flatMap(best -> rail.device(host).rate().filter(own -> own < share * best))
                .isPresent();
    }

    /** Blames the hosts with a low rate, if every pair holds one and their figures bear the rate out. */
    static boolean explainAllPairs(Scoreboard board) {
        Rail rail = board.rail();
        List<String> low =
                rail.hosts().stream().filter(host -> isLow(board, host)).toList();
        if (low.isEmpty() || board.pairs().stream().anyMatch(pair -> Collections.disjoint(low, pair.hosts()))) {
            return false;
        }
        Criterion criterion = board.sheet().criterion();
        Optional<Double> best = criterion.onFullLink(rail.rate());
        if (best.isEmpty()) {
            return false;
        }
        double slowLink = low.stream()
                .mapToDouble(
                        host -> criterion.onFullLink(rail.device(host).rate()).orElseThrow())
                .max()
                .orElseThrow();
        double reached = PeerLevel.usual(board.sheet());
        if (reached > SLACK * slowLink || reached < slowLink / 2) {
            return false;
        }
        double share = 1 - board.threshold().tolerance();
        PassThreshold byRate = new PassThreshold(
                board.threshold().metric(),
                reached,
                board.threshold().tolerance(),
                Optional.of(new PassThreshold.Expected(
                        share * best.get(), Words.percent(share) + " of the best node's link", true)));
        for (String host : low) {
            List<Reading> own = board.readings().stream()
                    .filter(reading -> reading.pair().hosts().contains(host))
                    .toList();
            if (own.stream().anyMatch(reading -> !byRate.passes(reading))) {
                board.faults().add(new Fault(Fault.Kind.NODE, rail, List.of(host), own, byRate));
            }
        }
        return !board.faults().isEmpty();
    }

    /** Says so if a host's link runs at a lower rate than the best. */
    static Optional<String> shortfall(Rail rail, String host) {
        Device device = rail.device(host);
        return rail.rate()
                .flatMap(best -> device.rate()
                        .filter(own -> own < best)
                        .map(own -> device.name() + " reports " + new Quantity(own, Unit.BYTES_PER_SECOND)
                                + " instead of " + new Quantity(best, Unit.BYTES_PER_SECOND)));
    }
}
