package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;

/** Workers that were killed leak memory that is registered with EFA, which slows later runs. */
final class Deregistrations implements Check {
    static final String NO_LOG = "the kernel's log cannot be read without --become";

    @Override
    public String subject() {
        return "DEREG_MR errors";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.among(
                notes.withPorts(facts, RdmaPort.Kind.EFA), node -> node.facts().has("dereg_mr"), NO_LOG)) {
            node.facts()
                    .number("dereg_mr")
                    .filter(count -> count > 0)
                    .ifPresent(count -> notes.add(
                            node,
                            Finding.warning(
                                            "efa-dereg-mr",
                                            "EFA failed to release registered memory. One such line is harmless; bursts can slow later runs.",
                                            "Stop workers with TERM and a grace period. After a burst, reboot the node before measuring.")
                                    .comparing("no DEREG_MR error in the kernel's log", Long.toString(count))
                                    .shownBy(node.facts().text("dereg_mr_line").stream()
                                            .toList())));
        }
    }
}
