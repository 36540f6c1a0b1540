package dev.fabricbench.bench.doctor.facts;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.settings.HostSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that doctor read of one node, as the scripts printed it.
 *
 * @param variables the host variables that bear on the checks
 * @param hardware the lines of probe.sh
 * @param facts the lines of inspect.sh, and where the programs were found
 * @param connectivity the lines of reach.sh
 */
public record HostCapture(
        String name,
        Map<String, String> variables,
        Map<String, String> hardware,
        Map<String, String> facts,
        Map<String, String> connectivity) {
    public HostCapture {
        requireNonNull(name, "a host needs its name");
        Stream.of(variables, hardware, facts, connectivity)
                .flatMap(lines -> lines.values().stream())
                .forEach(value -> requireNonNull(value, "every key needs a value"));
    }

    public static HostCapture of(HostFacts node) {
        return new HostCapture(
                node.name(),
                node.settings().given(),
                node.hardware().files().entries(),
                node.facts().entries(),
                node.reach().answers().entries());
    }

    /** The nodes as they were, in the same order. */
    public static List<HostFacts> restore(List<HostCapture> hosts) {
        List<HostFacts> alone = hosts.stream().map(HostCapture::alone).toList();
        return alone.size() < 2
                ? alone
                : IntStream.range(0, alone.size())
                        .mapToObj(place -> alone.get(place)
                                .with(new ConnectivityProbe(alone, place, true)
                                        .read(ProbeOutput.of(hosts.get(place).connectivity))))
                        .toList();
    }

    public HostCapture with(Map<String, String> moreVariables) {
        Map<String, String> all = new TreeMap<>(variables);
        all.putAll(moreVariables);
        return new HostCapture(name, all, hardware, facts, connectivity);
    }

    private HostFacts alone() {
        HostSettings settings = HostSettings.of(variables);
        return HostFacts.ofLogin(
                name, settings, Hardware.read(ProbeOutput.of(hardware), settings), ProbeOutput.of(facts));
    }
}
