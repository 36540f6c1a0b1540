package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Script;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which processors and which GPU are nearest to each of a node's adapters. */
public final class Locality {
    private static final Script PROBE = Script.resource(Locality.class, "locality.sh");

    private final ProbeOutput node;
    private final List<ProbeOutput> gpus;
    private final Set<Integer> taken = new HashSet<>();
    private final Map<String, Integer> gpuByPlace = new HashMap<>();

    private Locality(ProbeOutput node, Hardware hardware) {
        this.node = node;
        this.gpus = node.under("gpu").names().stream()
                .sorted()
                .map(address -> node.under("gpu/" + address))
                .toList();
        // Where GPUs tie, the nth adapter by its address has the nth GPU. Names can come in any order.
        Stream.<Device>concat(hardware.fabricPorts().stream(), hardware.fabricInterfaces().stream())
                .map(this::describe)
                .sorted(Comparator.comparing(
                        adapter -> adapter.text("place").orElse("").replaceFirst(".*/", "")))
                .forEach(this::nearestGpu);
    }

    public static Locality probe(ProbedHost host, Cancellation cancellation) {
        RemoteHost remote = host.remote();
        String answer = remote.ask("find where the adapters are attached", PROBE.call(remote.sysfs()), cancellation);
        return new Locality(ProbeOutput.parse(answer), host.hardware());
    }

    /** The words that run a program on the device's NUMA node, whose memory it then gets too; none if not known. */
    public List<String> onNearestProcessors(Device device) {
        return describe(device)
                .text("processors")
                .map(list -> List.of("taskset", "-c", list))
                .orElse(List.of());
    }

    /** The words that show a program only the GPU nearest to the device; none without a choice. */
    public List<String> onNearestGpu(Device device) {
        return nearestGpu(describe(device))
                .map(gpu -> List.of("env", "CUDA_DEVICE_ORDER=PCI_BUS_ID", "CUDA_VISIBLE_DEVICES=" + gpu))
                .orElse(List.of());
    }

    private ProbeOutput describe(Device device) {
        return node.under(
                device instanceof RdmaPort port ? "infiniband/" + port.adapter().name() : "net/" + device.name());
    }

    /** A virtual machine may hide its PCI switches. Among GPUs that seem equally near, each adapter gets its own. */
    private Optional<Integer> nearestGpu(ProbeOutput adapter) {
        Comparator<Integer> nearness = Comparator.<Integer, Boolean>comparing(
                        gpu -> gpus.get(gpu).text("numa").equals(adapter.text("numa")))
                .thenComparingInt(gpu -> sharedBridges(gpus.get(gpu), adapter))
                .thenComparing(gpu -> !taken.contains(gpu))
                .thenComparingInt(gpu -> -gpu);
        Optional<Integer> nearest = adapter.text("place")
                .filter(place -> gpus.size() > 1)
                .map(place -> gpuByPlace.computeIfAbsent(
                        place,
                        first -> IntStream.range(0, gpus.size())
                                .boxed()
                                .max(nearness)
                                .orElseThrow()));
        nearest.ifPresent(taken::add);
        return nearest;
    }

    /** A device's folder in sysfs lies below those of the bridges that lead to it. */
    private static int sharedBridges(ProbeOutput one, ProbeOutput other) {
        String[] ours = one.text("place").orElse("").split("/", -1);
        String[] theirs = other.text("place").orElse("").split("/", -1);
        int differs = Arrays.mismatch(ours, theirs);
        return differs < 0 ? ours.length : differs;
    }
}
