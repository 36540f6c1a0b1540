package dev.fabricbench.bench.proof;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the counters against a path and a payload. */
final class PortCounterCheck {
    /** Below this, a launcher's own messages could pass for the payload. */
    private static final long LEAST_PAYLOAD = 250_000;

    /** Without a payload to compare with, this much shows that a device was in use. */
    private static final long IN_USE = 4_000_000;

    /** Leaves room for counters that lag behind the wire. */
    private static final double ENOUGH = 0.95;

    /** The share of a port's IP bytes by which its verbs bytes can be too low, as their headers are estimated. */
    private static final double HEADER_DOUBT = 0.2;

    /** What other devices may carry beside a proven path: the launcher's messages, and the tool's output. */
    private static final double STRAY_SHARE = 0.05;

    private static final long STRAY_BYTES = 64_000;

    /** A login, a launcher's daemon or a tool's output, for each further host or launch. */
    private static final long CHATTER_BYTES = 32_000;

    /** No link gives a figure so many times its rate. */
    private static final double FAR_ABOVE_LINK = 1.5;

    private final NetworkPath path;
    private final List<ProbedHost> probedHosts;
    private final Flows all;
    private final Flows background;
    private final Flows surplus;
    private final long chatter;
    private final Set<List<String>> read;

    PortCounterCheck(NetworkPath path, List<ProbedHost> probedHosts, ObservedTraffic observation) {
        this.path = path;
        this.probedHosts = probedHosts;
        this.all = new Flows(observation.traffic());
        this.background = new Flows(observation.background());
        this.read = all.traffic().stream()
                .map(traffic -> List.of(traffic.host(), traffic.device()))
                .collect(toSet());
        this.surplus = new Flows(observation.surplus());
        this.chatter = CHATTER_BYTES * (probedHosts.size() - 2 + 2L * observation.neighbours());
    }

    PathCheckResult rule(Payload.AtLeast payload) {
        return missingCounters().orElseGet(() -> {
            if (payload.bytes() < LEAST_PAYLOAD) {
                return PathCheckResult.unknown(
                        "a payload of " + ByteSizes.rough(payload.bytes()) + " is too little to tell");
            }
            Flows own = all.only(this::isOnPath);
            Flows others = all.only(traffic -> !isOnPath(traffic));
            Flows noise = background.only(this::isOnPath);
            Flows ip = all.only(this::sharesPortOfPath);
            PathCheckResult ruling =
                    rule(payload.bytes(), own.total(), noise.total(), others.total(), surplus.total(), ip.total());
            // Each direction by itself, or a route that is wrong on one node would hide behind the other's bytes.
            Map<String, Long> ownBySender = own.bySender();
            Map<String, Long> noiseBySender = noise.bySender();
            Map<String, Long> othersBySender = others.bySender();
            Map<String, Long> surplusBySender = surplus.bySender();
            Map<String, Long> ipBySender = ip.bySender();
            for (Map.Entry<String, Long> sender : new TreeMap<>(payload.bySender()).entrySet()) {
                String host = sender.getKey();
                if (sender.getValue() >= LEAST_PAYLOAD) {
                    ruling = ruling.and(rule(
                            sender.getValue(),
                            ownBySender.getOrDefault(host, 0L),
                            noiseBySender.getOrDefault(host, 0L),
                            othersBySender.getOrDefault(host, 0L),
                            surplusBySender.getOrDefault(host, 0L),
                            ipBySender.getOrDefault(host, 0L)));
                }
            }
            return ruling;
        });
    }

    boolean fallsShort(Payload.AtLeast payload) {
        return payload.bytes() >= LEAST_PAYLOAD
                && all.only(this::isOnPath).total() < ENOUGH * payload.bytes()
                && missingCounters().isEmpty();
    }

    /** Where NVLink joins the nodes, it can carry the data without moving any counter of ours. */
    PathCheckResult ruleByFigures(List<Sample> samples) {
        double timesLink = timesLink(samples);
        return timesLink > FAR_ABOVE_LINK
                        && missingCounters().isEmpty()
                        && all.only(this::isOnPath).total() < LEAST_PAYLOAD + chatter
                ? PathCheckResult.contradicted(String.format(
                        Locale.ROOT,
                        "the figure is %.1f times what the link can carry, and its counters stood still",
                        timesLink))
                : PathCheckResult.PROVEN;
    }

    /** Whether no device of the path has counters, as in pods that share their hosts' adapters. */
    boolean isPathUncounted() {
        return all.only(this::isOnPath).traffic().isEmpty();
    }

    /**
     * For a path without counters whose ports the log names. Unlike a socket's, a queue pair's bytes cannot leave by
     * another device, so it remains to rule out every other way.
     */
    PathCheckResult ruleByElimination(Payload.AtLeast payload, List<Sample> samples) {
        String uncounted = missingCounters().map(PathCheckResult::reason).orElseThrow();
        return otherWay(payload.bytes(), samples)
                .map(way -> PathCheckResult.unknown(uncounted + ", and " + way))
                .orElse(new PathCheckResult(
                        Proof.PROVEN,
                        "the path has no counters, but the log names it and nothing else carried the payload"));
    }

    private Optional<String> otherWay(long payload, List<Sample> samples) {
        if (payload < LEAST_PAYLOAD) {
            return Optional.of("the payload is too little to tell");
        }
        if (probedHosts.stream()
                        .flatMap(host -> host.hardware().bootId().stream())
                        .distinct()
                        .count()
                < probedHosts.size()) {
            return Optional.of("the hosts may share a machine");
        }
        if (timesLink(samples) > FAR_ABOVE_LINK) {
            return Optional.of("the figure is far above what the link can carry");
        }
        if (probedHosts.stream()
                .anyMatch(host -> host.hardware().interfaces().stream()
                        .anyMatch(net -> !read.contains(List.of(host.name(), net.name()))))) {
            return Optional.of("a network interface has none either");
        }
        return all.total() + surplus.total() - chatter > STRAY_SHARE * payload + STRAY_BYTES
                ? Optional.of("other devices carried enough to have had a part in it")
                : Optional.empty();
    }

    private double timesLink(List<Sample> samples) {
        return samples.stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .mapToDouble(sample -> {
                    Double factor = sample.linkFactor();
                    return factor == null ? 0 : sample.value() / factor / linkRate();
                })
                .max()
                .orElse(0);
    }

    private double linkRate() {
        return probedHosts.stream()
                .mapToDouble(host -> path.devices(host.name()).stream()
                        .mapToDouble(device -> device.rate().orElse(Double.POSITIVE_INFINITY))
                        .sum())
                .max()
                .orElseThrow();
    }

    /** Other traffic only adds to counters, so it cannot make a path seem to have carried too little. */
    private PathCheckResult rule(
            long payload, long own, long noise, long others, long besideNeighbours, long ipOnPort) {
        double needed = ENOUGH * payload;
        if (own + HEADER_DOUBT * ipOnPort < needed) {
            return own + others + besideNeighbours >= needed
                    ? PathCheckResult.contradicted(
                            "the path carried " + ByteSizes.rough(own) + " of at least " + ByteSizes.rough(payload))
                    : PathCheckResult.unknown(
                            "the counters do not show the payload of at least " + ByteSizes.rough(payload));
        }
        if (own < needed) {
            return PathCheckResult.unknown("the port carried so much IP traffic that its verbs bytes cannot be told");
        }
        if (own - noise < needed) {
            return PathCheckResult.unknown("other traffic could explain what the path carried");
        }
        return others - chatter > Math.min(STRAY_SHARE * own + STRAY_BYTES, payload / 2.0)
                ? PathCheckResult.unknown("other devices carried enough to have had a part in it")
                : PathCheckResult.PROVEN;
    }

    /** For a tool whose payload is unknown, and whose reading of data may fill the interfaces too. */
    PathCheckResult ruleByActivity(boolean logAgrees) {
        return missingCounters().orElseGet(() -> {
            Predicate<Evidence.Traffic> isRdma = traffic -> traffic.kind() == Transport.Kind.RDMA;
            long own = beyondBackground(this::isOnPath);
            long otherRdma = beyondBackground(isRdma.and(traffic -> !isOnPath(traffic)));
            long otherTcp = beyondBackground(isRdma.negate().and(traffic -> !isOnPath(traffic)));
            if (otherRdma >= IN_USE) {
                String reason = "RDMA counters outside the path moved";
                return logAgrees ? PathCheckResult.unknown(reason) : PathCheckResult.contradicted(reason);
            }
            if (all.only(this::isOnPath).total() < IN_USE && otherTcp >= IN_USE && !logAgrees) {
                return PathCheckResult.contradicted("the path's counters hardly moved");
            }
            if (!logAgrees && hasUnreadPort()) {
                return PathCheckResult.unknown("a fabric port without counters may have carried the data");
            }
            if (own < IN_USE) {
                return PathCheckResult.unknown("too little moved on the path to tell");
            }
            return logAgrees || own > otherTcp
                    ? PathCheckResult.PROVEN
                    : PathCheckResult.unknown("other devices carried more than the path");
        });
    }

    /** A program may move a part of its data another way, or all of one node's, whatever its library's log says. */
    PathCheckResult ruleByShare() {
        Flows own = all.only(this::isOnPath);
        Flows others = all.only(traffic -> !isOnPath(traffic));
        Flows noise = background.only(traffic -> !isOnPath(traffic));
        if (others.total() - noise.total() - chatter > Math.max(STRAY_SHARE * own.total(), LEAST_PAYLOAD)) {
            return PathCheckResult.unknown("other devices carried enough to have had a part in it");
        }
        Map<String, Long> ownBySender = own.bySender();
        Map<String, Long> noiseBySender = noise.bySender();
        return new TreeMap<>(others.bySender())
                .entrySet().stream()
                        .filter(sender -> sender.getValue() - noiseBySender.getOrDefault(sender.getKey(), 0L)
                                > Math.max(IN_USE, ownBySender.getOrDefault(sender.getKey(), 0L)))
                        .map(sender -> PathCheckResult.unknown(
                                sender.getKey() + " sent more over other devices than over the path"))
                        .findFirst()
                        .orElse(PathCheckResult.PROVEN);
    }

    /** The path's devices whatever they sent, then the others that sent anything. */
    String describe() {
        List<String> own = all.only(this::isOnPath).describe();
        List<String> others =
                all.only(traffic -> !isOnPath(traffic) && traffic.sent() > 0).describe();
        return Stream.concat(own.stream(), others.stream().limit(3)).collect(joining(", "));
    }

    private boolean hasUnreadPort() {
        return probedHosts.stream()
                .anyMatch(probed -> probed.hardware().fabricPorts().stream()
                        .anyMatch(port -> port.active()
                                && !read.contains(List.of(probed.name(), port.name()))
                                && surplus.traffic().stream()
                                        .noneMatch(used -> used.device().equals(port.name()))));
    }

    private long beyondBackground(Predicate<Evidence.Traffic> devices) {
        return all.only(devices).total() - background.only(devices).total();
    }

    /**
     * Another device that cannot be read is no obstacle: the path's own counters must show the payload, and what
     * they have counted has not gone another way.
     */
    private Optional<PathCheckResult> missingCounters() {
        return probedHosts.stream()
                .flatMap(probed -> path.devices(probed.name()).stream()
                        .filter(device -> !read.contains(List.of(probed.name(), device.name())))
                        .map(device ->
                                PathCheckResult.unknown(device.name() + " on " + probed.name() + " has no counters")))
                .findFirst();
    }

    /** Whether it is IP traffic that had to be taken off the counters of one of the path's ports. */
    private boolean sharesPortOfPath(Evidence.Traffic traffic) {
        return traffic.kind() == Transport.Kind.TCP
                && path.ports(traffic.host()).stream()
                        .anyMatch(port ->
                                port.countsIpTraffic() && port.interfaces().contains(traffic.device()));
    }

    private boolean isOnPath(Evidence.Traffic traffic) {
        return traffic.kind() == path.transport()
                && path.devices(traffic.host()).stream()
                        .anyMatch(device -> device.name().equals(traffic.device()));
    }
}
