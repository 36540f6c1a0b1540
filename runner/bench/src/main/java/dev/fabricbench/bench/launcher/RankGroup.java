package dev.fabricbench.bench.launcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Neighbouring hosts whose ranks run the same command. Most clusters are one such group. */
record RankGroup(List<BenchmarkHost> benchmarkHosts, List<String> command) {
    /** Settings reach the ranks through {@code env}, since device names can differ from host to host. */
    static List<RankGroup> of(Workload workload, Placement placement) {
        List<RankGroup> groups = new ArrayList<>();
        for (BenchmarkHost host : placement.benchmarkHosts()) {
            Map<String, String> own = new HashMap<>(placement.environment(host, workload));
            // The launcher hands on the variables that it was started with.
            own.entrySet().removeAll(placement.first().software().environment().entrySet());
            List<String> command = new HostCommand(host.name(), own, workload.words(host)).withEnvironment();
            if (groups.isEmpty() || !groups.get(groups.size() - 1).command().equals(command)) {
                groups.add(new RankGroup(new ArrayList<>(), command));
            }
            groups.get(groups.size() - 1).benchmarkHosts().add(host);
        }
        return groups;
    }

    Stream<RankGroup> byHost() {
        return benchmarkHosts.stream().map(host -> new RankGroup(List.of(host), command));
    }
}
