package dev.fabricbench.bench.settings;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A host's settings, read once from its variables.
 *
 * @param target {@code lab}, {@code azure} or {@code aws}
 * @param size the Azure size or the AWS instance type
 * @param managed whether a stack or a lab of ours made the host, so that we may change it unasked
 * @param slurm empty unless the host is reached through Slurm
 * @param hostList the file of hosts that people hand to mpirun
 * @param limited whether {@code --limit} has left other hosts out
 * @param given the variables from which all but {@code step} were read; none of them is a secret
 */
public record HostSettings(
        Optional<String> target,
        Optional<String> size,
        Optional<String> region,
        Optional<String> instanceId,
        boolean managed,
        FabricSettings fabric,
        SoftwareSettings software,
        Optional<SlurmSettings> slurm,
        String hostList,
        boolean limited,
        StepSettings step,
        Map<String, String> given) {
    /** Refuses a value of the wrong type. A list must come joined with commas. */
    public static HostSettings read(HostVariables source) {
        Map<String, String> given = new TreeMap<>();
        HostVariables variables = name -> {
            Optional<String> value = source.first(name);
            value.ifPresent(text -> given.put(name, text));
            return value;
        };
        return new HostSettings(
                variables.first("target"),
                variables.first("size"),
                variables.first("region"),
                variables.first("instance_id"),
                variables
                        .first("fabricbench_managed")
                        .filter("true"::equalsIgnoreCase)
                        .isPresent(),
                FabricSettings.read(variables),
                SoftwareSettings.read(variables),
                SlurmSettings.read(variables),
                variables.first("cluster_ssh_hostlist").orElse("~/hostlist.txt"),
                variables.first("ansible_limit").isPresent(),
                new StepSettings(source),
                Collections.unmodifiableMap(given));
    }

    public static HostSettings of(Map<String, String> variables) {
        return read(name -> Optional.ofNullable(variables.get(name)));
    }

    public boolean inLab() {
        return target.equals(Optional.of("lab"));
    }

    public boolean onAws() {
        return target.equals(Optional.of("aws"));
    }

    public boolean onCloud() {
        return onAws() || target.equals(Optional.of("azure"));
    }

    /** Whether we may change its kernel's settings: it is ours, or the user has named its cloud as the target. */
    public boolean mayReconfigure() {
        return managed || onCloud();
    }
}
