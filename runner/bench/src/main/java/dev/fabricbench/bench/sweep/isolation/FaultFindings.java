package dev.fabricbench.bench.sweep.isolation;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Finding;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Turns faults into findings: one for a node, a link or a switch, however many of its rails and directions are slow. */
final class FaultFindings {
    /** So many hosts that are slow only beside others point at the fabric. */
    private static final int FEWEST_OF_A_CONGESTION = 3;

    private final List<Fault> faults;
    private final boolean oneWay;

    FaultFindings(List<Fault> faults, boolean oneWay) {
        Set<String> blamed = faults.stream()
                .filter(fault -> fault.kind().blamesOneHost())
                .flatMap(fault -> fault.subjects().stream())
                .collect(toSet());
        List<Fault> telling = faults.stream()
                .filter(fault -> fault.kind() != Fault.Kind.SUSPECT || Collections.disjoint(blamed, fault.subjects()))
                .toList();
        boolean crowded = telling.stream()
                        .filter(FaultFindings::isGoodAlone)
                        .map(Fault::subjects)
                        .distinct()
                        .count()
                >= FEWEST_OF_A_CONGESTION;
        this.faults = telling.stream()
                .map(fault -> crowded && isGoodAlone(fault)
                        ? new Fault(Fault.Kind.CONGESTION, fault.rail(), List.of(), fault.readings(), fault.threshold())
                        : fault)
                .toList();
        this.oneWay = oneWay;
    }

    List<Finding> all() {
        return faults.stream()
                .collect(groupingBy(FaultFindings::identity, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(comparing((List<Fault> same) -> same.get(0).kind() != Fault.Kind.FABRIC)
                        .thenComparingInt(same -> same.get(0).place()))
                .map(same -> new FaultWording(same, oneWay).finding())
                .toList();
    }

    /** A launch that failed is in doubt even if it worked when it was repeated. */
    boolean leavesDoubt() {
        return faults.stream().anyMatch(fault -> switch (fault.kind()) {
            case CONGESTION, SCATTERED, OTHER_TRAFFIC, SUSPECT -> true;
            case DIPS -> fault.readings().stream().anyMatch(Reading::failed);
            case UNPROVEN ->
                fault.threshold().metric().higherIsBetter()
                        || fault.threshold().expected().isPresent();
            case NODE, INTERMITTENT, HOST_LIMIT, LINK, PAIR, ROUTES, SWITCH, FABRIC -> false;
        });
    }

    private static List<?> identity(Fault fault) {
        boolean oneForAll = Set.of(Fault.Kind.ROUTES, Fault.Kind.SUSPECT, Fault.Kind.OTHER_TRAFFIC, Fault.Kind.UNPROVEN)
                .contains(fault.kind());
        return List.of(fault.kind(), fault.rail().path().name(), oneForAll ? List.of() : fault.subjects());
    }

    private static boolean isGoodAlone(Fault fault) {
        return fault.kind() == Fault.Kind.SUSPECT
                && fault.subjects().size() == 1
                && fault.readings().stream().anyMatch(Reading::retest)
                && fault.slow().stream().noneMatch(Reading::retest);
    }
}
