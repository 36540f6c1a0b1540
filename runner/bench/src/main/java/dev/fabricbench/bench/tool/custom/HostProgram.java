package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.Placeholders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A process that starts without MPI. Nobody knows which library it uses, so all of them are pinned to the path. */
record HostProgram(Workload workload, Placement placement, BenchmarkHost host, int port) {
    /** Both the words and the variables' values may have placeholders. */
    HostCommand command(List<String> words, Map<String, String> variables) {
        Placeholders values = values();
        Map<String, String> environment = new TreeMap<>(librarySettings());
        variables.forEach((name, value) -> environment.put(name, values.fill(value)));
        Workload pinned = new Workload(List.of(), Workload.Library.NONE, workload.gpuMemory(), List.of(), environment);
        return new HostCommand(host.name(), placement.environment(host, pinned), values.fill(words));
    }

    private Placeholders values() {
        Map<String, String> values = new HashMap<>(PathAddresses.ofLaunch(placement));
        values.put("rank", Integer.toString(placement.hosts().indexOf(host.name())));
        values.put("address", PathAddresses.address(placement.path(), host));
        values.put("device", placement.path().devices(host.name()).get(0).name());
        values.put("port", Integer.toString(port));
        List<BenchmarkHost> hosts = placement.benchmarkHosts();
        values.put("server_address", PathAddresses.address(placement.path(), hosts.get(hosts.size() - 1)));
        return new Placeholders(values);
    }

    private Map<String, String> librarySettings() {
        LibrarySettings onPath = new LibrarySettings(placement.path(), host.probed());
        Map<String, String> settings = new TreeMap<>(onPath.ucx(workload.gpuMemory()));
        settings.putAll(onPath.libfabric());
        settings.putAll(onPath.nccl());
        settings.put(
                "GLOO_SOCKET_IFNAME",
                PathAddresses.addressedBy(placement.path(), host).name());
        return settings;
    }
}
