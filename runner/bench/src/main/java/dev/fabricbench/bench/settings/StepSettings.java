package dev.fabricbench.bench.settings;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.List;
import java.util.Optional;

/**
 * The settings that only some steps have. Each is read when its step asks, because in a playbook without that step a
 * name such as {@code ray} is the user's to use, and its value need not even render.
 */
public final class StepSettings {
    private final HostVariables variables;

    StepSettings(HostVariables variables) {
        this.variables = variables;
    }

    /** Where a program is: {@code imb_path} for the stem {@code imb}. */
    public Optional<String> programPath(String stem) {
        return variables.first(stem + "_path");
    }

    /** The command that a program runs under, such as a container's. */
    public Optional<String> commandPrefix(String stem) {
        return variables.first(stem + "_command_prefix");
    }

    public Optional<String> quickChecks() {
        return variables.first("quick_checks");
    }

    /** The hosts that an earlier task has put out of the play. */
    public List<String> hostsOutOfPlay() {
        List<String> inPlay = FabricSettings.names(variables, "ansible_play_hosts");
        return FabricSettings.names(variables, "ansible_play_hosts_all").stream()
                .filter(host -> !inPlay.contains(host))
                .toList();
    }

    /** Those of them that the playbook {@code setup} lost. */
    public List<String> hostsNotSetUp() {
        return FabricSettings.names(variables, "setup_failed_hosts");
    }

    public Optional<String> binder() {
        return variables.first("binder");
    }

    public Optional<String> progressMode() {
        return variables.first("progress_mode");
    }

    /** Whether one Ray cluster stays up for all queries. */
    public boolean keepsRay() {
        return variables.first("ray").equals(Optional.of("query"));
    }

    public Optional<String> rayPort() {
        return variables.first("ray_port");
    }

    public String rayArguments() {
        return variables.first("ray_args").orElse("");
    }

    public String rayHeadArguments() {
        return variables.first("ray_head_args").orElse("");
    }

    public Optional<String> s3Region() {
        return variables.first("s3_region");
    }

    public Optional<String> awsMetadataEndpoint() {
        return variables.first("aws_metadata_endpoint");
    }
}
