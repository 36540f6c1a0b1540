package dev.fabricbench.bench.sweep;

import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import dev.fabricbench.bench.sweep.isolation.Pair;
import dev.fabricbench.bench.sweep.isolation.Rail;
import dev.fabricbench.bench.topology.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The hosts of a sweep and their rails. */
public final class SweptCluster {
    private final List<String> hosts;
    private final List<RailLayout> layouts;
    private final BiFunction<String, Device, List<String>> bindings;
    private final List<Finding> leftOut;
    private final List<String> topologyGaps;
    private final boolean sharedProcessors;
    private final List<Rail> rails;

    SweptCluster(
            List<String> hosts,
            List<RailLayout> layouts,
            BiFunction<String, Device, List<String>> bindings,
            List<Finding> leftOut,
            List<String> topologyGaps,
            boolean sharedProcessors) {
        this.hosts = hosts;
        this.layouts = layouts;
        this.bindings = bindings;
        this.leftOut = leftOut;
        this.topologyGaps = topologyGaps;
        this.sharedProcessors = sharedProcessors;
        this.rails = layouts.stream().flatMap(layout -> layout.rails().stream()).toList();
    }

    /**
     * Lines up the hosts' devices.
     *
     * @param bindings gives the words that start a program near a host's device
     * @param leftOut a finding for each host that should have been swept, and cannot be
     */
    public static SweptCluster of(
            List<PathDefinition> paths,
            List<ProbedHost> hosts,
            Topology topology,
            BiFunction<String, Device, List<String>> bindings,
            List<Finding> leftOut) {
        return new SweptCluster(
                hosts.stream().map(ProbedHost::name).toList(),
                paths.stream().map(path -> RailLayout.of(path, hosts, topology)).toList(),
                bindings,
                leftOut,
                topology.gaps(),
                hosts.stream().anyMatch(ProbedHost::sharesProcessors));
    }

    public List<NetworkPath> paths() {
        return layouts.stream().map(RailLayout::whole).toList();
    }

    List<String> hosts() {
        return hosts;
    }

    List<RailLayout> layouts() {
        return layouts;
    }

    List<Rail> rails() {
        return rails;
    }

    boolean sharesProcessors() {
        return sharedProcessors;
    }

    List<String> topologyGaps() {
        return topologyGaps;
    }

    /** The hosts and adapters that are known to be bad before anything is launched. */
    List<Finding> absences() {
        return Stream.concat(leftOut.stream(), layouts.stream().flatMap(layout -> layout.gaps().stream()))
                .toList();
    }

    ScheduledLaunch launch(Rail rail, Pair pair, int block, boolean retest) {
        return new ScheduledLaunch(
                rail.path(),
                block,
                pair.hosts(),
                retest,
                pair.hosts().stream().collect(toMap(host -> host, host -> bindings.apply(host, rail.device(host)))));
    }

    /** The rail that a launch ran on; none if a resumed run no longer has it. */
    Optional<Rail> railOf(Launch.Slot slot) {
        Pair pair = Pair.of(slot.hosts());
        return rails.stream()
                .filter(rail -> rail.path().name().equals(slot.path())
                        && rail.joins(pair)
                        && rail.device(pair.first())
                                .name()
                                .equals(slot.devices().get(0))
                        && slot.devices().equals(rail.devices(slot.hosts())))
                .findFirst();
    }

    /** By host, the leaf switch of its first rail. */
    Map<String, String> switches() {
        Map<String, String> switches = new HashMap<>();
        rails.forEach(rail ->
                rail.hosts().forEach(host -> rail.leaf(host).ifPresent(leaf -> switches.putIfAbsent(host, leaf))));
        return switches;
    }
}
