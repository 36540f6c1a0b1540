package dev.fabricbench.bench.proof;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.stream.Stream;

/** Weighs what the library said and what the counters showed for a launch on these hosts. */
public record PathProver(NetworkPath path, List<ProbedHost> probedHosts, boolean gpuMemory) {
    public Evidence prove(Payload payload, List<Sample> samples, LibraryLog log, ObservedTraffic observation) {
        TransportLogCheck logCheck = new TransportLogCheck(path, probedHosts, log);
        PortCounterCheck counters = new PortCounterCheck(path, probedHosts, observation);
        PathCheckResult byCounters;
        if (payload instanceof Payload.AtLeast bound) {
            byCounters = counters.isPathUncounted() && logCheck.namesOnlyPortsOfPath()
                    ? counters.ruleByElimination(bound, samples)
                    : counters.rule(bound);
        } else if (payload instanceof Payload.OnOneNode local) {
            byCounters = PathCheckResult.contradicted(local.why());
        } else if (payload instanceof Payload.AllExchanged) {
            byCounters = counters.ruleByActivity(logCheck.agrees()).and(counters.ruleByShare());
        } else {
            byCounters = counters.ruleByActivity(logCheck.agrees());
        }
        PathCheckResult ruling = logCheck.objection()
                .map(PathCheckResult::contradicted)
                .orElse(PathCheckResult.PROVEN)
                .and(counters.ruleByFigures(samples))
                .and(byCounters);
        return new Evidence(
                ruling.proof(),
                Stream.of(counters.describe(), ruling.reason())
                        .filter(part -> !part.isEmpty())
                        .collect(joining("; ")),
                payload instanceof Payload.AtLeast bound ? bound.bytes() : null,
                observation.traffic().stream()
                        .filter(traffic -> traffic.sent() + traffic.received() > 0)
                        .toList(),
                log.transports(),
                gpuMemory ? gpuDirect(log, observation, ruling) : null);
    }

    /** Whether the path's counters can be read, and show less than the payload. */
    public boolean fallsShort(Payload payload, ObservedTraffic observation) {
        return payload instanceof Payload.AtLeast bound
                && new PortCounterCheck(path, probedHosts, observation).fallsShort(bound);
    }

    private GpuDirect gpuDirect(LibraryLog log, ObservedTraffic observation, PathCheckResult ruling) {
        if (log.gpuDirect() != GpuDirect.UNKNOWN || ruling.proof() == Proof.CONTRADICTED) {
            return log.gpuDirect();
        }
        if (path.transport() == Transport.Kind.TCP) {
            return GpuDirect.STAGED;
        }
        if (observation.peerMemory()) {
            return GpuDirect.AVAILABLE;
        }
        // On EFA, UCX needs the module. Elsewhere dma-buf can stand in for it, which only a log shows.
        boolean efa = path.ports(probedHosts.get(0).name()).get(0).kind() == RdmaPort.Kind.EFA;
        boolean ucx =
                log.transports().stream().anyMatch(route -> route.library().equals("ucx"));
        return efa && ucx ? GpuDirect.STAGED : GpuDirect.UNKNOWN;
    }
}
