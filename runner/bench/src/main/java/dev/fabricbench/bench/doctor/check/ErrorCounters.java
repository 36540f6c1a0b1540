package dev.fabricbench.bench.doctor.check;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;

/** A link with a bad cable counts errors long before it fails. The counters run from boot, so they only warn. */
final class ErrorCounters implements Check {
    private static final List<String> COUNTERS = List.of(
            "counters/symbol_error",
            "counters/port_rcv_errors",
            "counters/link_downed",
            "counters/link_error_recovery",
            "counters/port_xmit_discards",
            "counters/local_link_integrity_errors",
            "counters/excessive_buffer_overrun_errors",
            "hw_counters/rx_drops",
            "hw_counters/rdma_read_wr_err",
            "hw_counters/rdma_write_wr_err");

    @Override
    public String subject() {
        return "error counters";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node : notes.withRdma(facts)) {
            for (RdmaPort port : node.ports()) {
                ProbeOutput files = node.files(port);
                String errors = COUNTERS.stream()
                        .flatMap(counter -> files
                                .number(counter)
                                .filter(count -> count > 0)
                                .map(count -> counter.replaceFirst(".*/", "") + " " + count)
                                .stream())
                        .collect(joining(", "));
                if (!errors.isEmpty()) {
                    notes.add(
                            node,
                            port.name(),
                            Finding.warning(
                                            "port-errors",
                                            "The port has counted errors since it was last reset.",
                                            "Run a benchmark and look again. If they grow, replace the cable, or on a cloud the node.")
                                    .comparing("no errors", errors));
                } else if (COUNTERS.stream()
                        .allMatch(counter -> files.number(counter).isEmpty())) {
                    notes.skip(node, "a port shows no error counters");
                }
            }
        }
    }
}
