package dev.fabricbench.remote.slurm;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.remote.connection.HostVariables;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a job has of one node.
 *
 * @param index the node's place in Slurm's order
 * @param devices how many of each generic resource that is a device, such as {@code gpu}
 */
public record NodeAllocation(int index, Optional<Integer> cpus, Map<String, Integer> devices) {
    /** The value of {@code ansible_connection}. */
    public static final String CONNECTION = "slurm";

    /** Of a node that Slurm has taken out of the job. */
    static final NodeAllocation NOTHING = new NodeAllocation(0, Optional.empty(), Map.of());

    static final String INDEX = "slurm_index";

    private static final String CPUS = "slurm_cpus";
    private static final String GRES = "slurm_gres";
    private static final Pattern RESOURCE = Pattern.compile("([\\w.-]+):(\\d{1,6})");

    public NodeAllocation {
        devices = Collections.unmodifiableMap(new TreeMap<>(devices));
    }

    /** Reads a host's variables; empty for a host that is not reached through Slurm. */
    public static Optional<NodeAllocation> of(HostVariables variables) {
        return variables.first("ansible_connection").filter(CONNECTION::equals).map(unused -> read(variables));
    }

    static NodeAllocation read(HostVariables variables) {
        Map<String, Integer> devices = new TreeMap<>();
        for (String entry :
                variables.first(GRES).map(text -> text.split(",", -1)).orElse(new String[0])) {
            Matcher resource = RESOURCE.matcher(entry.strip());
            if (!resource.matches()) {
                throw ProblemException.failed(GRES + " must be names with counts, such as gpu:8, not '" + entry + "'.");
            }
            devices.put(resource.group(1), Integer.valueOf(resource.group(2)));
        }
        return new NodeAllocation(
                variables.number(0, Integer.MAX_VALUE, INDEX).orElse(0),
                variables.number(1, Integer.MAX_VALUE, CPUS),
                devices);
    }

    /** The host variables from which {@link #of} reads this again. */
    public Map<String, Object> variables() {
        Map<String, Object> variables = new TreeMap<>(Map.of("ansible_connection", CONNECTION, INDEX, index));
        cpus.ifPresent(count -> variables.put(CPUS, count));
        gres().ifPresent(text -> variables.put(GRES, text));
        gpus().ifPresent(count -> variables.put("slurm_gpus", count));
        return variables;
    }

    /** Empty where Slurm hands out no GPUs, in which case it does not withhold them either. */
    public Optional<Integer> gpus() {
        return Optional.ofNullable(devices.get("gpu"));
    }

    /**
     * The value for a step's {@code --gres}. Without it, a step asks for the job's total and is refused, or gets one
     * task's GPUs, or in an exclusive job none.
     */
    public Optional<String> gres() {
        return Optional.of(devices.entrySet().stream()
                        .map(entry -> entry.getKey() + ":" + entry.getValue())
                        .collect(joining(",")))
                .filter(text -> !text.isEmpty());
    }

    /** Keeps the devices that a step can have on this node and on the other too. */
    public NodeAllocation commonWith(NodeAllocation other) {
        Map<String, Integer> common = new TreeMap<>(devices);
        common.keySet().retainAll(other.devices.keySet());
        common.replaceAll((name, count) -> Math.min(count, other.devices.getOrDefault(name, count)));
        return new NodeAllocation(index, cpus, common);
    }
}
