package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Examines the ends that have never been good. None is blamed before it has been slow several times, alone, with
 * partners that are good.
 *
 * @param blamed the hosts that are at fault already, on any rail
 */
record SteadyNodeCheck(Scoreboard board, Map<String, Fault.Kind> blamed, Retest.Company company) {
    static final int CONFIRMATIONS = 3;

    /** So many slow readings of a long sweep are enough for a verdict that cannot wait for retests. */
    private static final int OVERWHELMING = 12;

    /** So many hosts that are slow with all others may only share a slow switch that nobody has named. */
    private static final int GROUP = 3;

    void examine() {
        List<End> neverGood = board.ends().stream()
                .filter(end -> board.passes(end) == 0 && !board.isSuspect(end))
                .toList();
        Set<String> hosts = neverGood.isEmpty()
                ? Set.of()
                : board.ends().stream()
                        .filter(this::wasMostlySlow)
                        .map(End::host)
                        .collect(toSet());
        neverGood.forEach(board::suspect);
        List<EndRecord> records = neverGood.stream()
                .map(end -> EndRecord.of(board, end))
                .sorted(comparingInt(record -> -record.against().size()))
                .toList();
        for (EndRecord record : records) {
            if (examine(record, hosts)) {
                board.explain(board.of(record.end()));
            }
        }
    }

    private boolean wasMostlySlow(End end) {
        List<Reading> screening =
                board.of(end).stream().filter(reading -> !reading.retest()).toList();
        return 4 * screening.stream().filter(board::isSlow).count() > 3 * board.launches(screening);
    }

    /** Returns false if no third host can tell the end from its partner. */
    private boolean examine(EndRecord record, Set<String> alike) {
        End end = record.end();
        Fault.Kind known = blamed.get(end.host());
        if (known != null && record.against().size() >= CONFIRMATIONS) {
            board.report(known, List.of(end.host()), board.of(end));
            return true;
        }
        Partners partners = new Partners(board, end);
        List<Pair> good = partners.good();
        if (good.isEmpty()) {
            return false;
        }
        List<Pair> fellows = untriedFellows(partners, alike);
        if (record.slowAlone() < (known == null ? CONFIRMATIONS : 1)) {
            board.retest(good, company);
            if (record.against().size() >= OVERWHELMING && company != Retest.Company.NONE && alike.size() < GROUP) {
                board.report(Fault.Kind.NODE, List.of(end.host()), board.of(end));
            } else {
                board.report(Fault.Kind.SUSPECT, List.of(end.host()), board.of(end));
            }
        } else if (!fellows.isEmpty()) {
            board.retest(fellows, company);
            board.report(Fault.Kind.SUSPECT, List.of(end.host()), board.of(end));
        } else {
            board.report(known == null ? Fault.Kind.NODE : known, List.of(end.host()), board.of(end));
            blamed.putIfAbsent(end.host(), Fault.Kind.NODE);
        }
        return true;
    }

    /** Nor is a host blamed before it has been slow alone with the hosts of its own leaf. */
    private List<Pair> untriedNeighbours(Partners partners) {
        End end = partners.end();
        Rail rail = board.rail();
        List<Reading> inside = board.of(end).stream()
                .filter(reading -> reading.retest() && rail.staysInOneLeaf(reading.pair()))
                .toList();
        if (inside.size() >= 2 || inside.stream().anyMatch(reading -> board.isGood(board.partner(end, reading)))) {
            return List.of();
        }
        return partners.among(host -> rail.staysInOneLeaf(new Pair(end.host(), host))).stream()
                .filter(pair -> board.attempts(pair) == 0)
                .toList();
    }

    /** Hosts behind one slow uplink are good with each other, so a suspect must have met some that are like it. */
    private List<Pair> untriedFellows(Partners partners, Set<String> alike) {
        End end = partners.end();
        if (board.rail().leaf(end.host()).isPresent()) {
            return untriedNeighbours(partners);
        }
        if (alike.size() < GROUP) {
            return List.of();
        }
        Set<String> met = board.of(end).stream()
                .map(reading -> reading.pair().partnerOf(end.host()))
                .filter(alike::contains)
                .collect(toSet());
        return met.size() >= GROUP ? List.of() : partners.among(host -> alike.contains(host) && !met.contains(host));
    }
}
