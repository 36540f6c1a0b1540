package dev.fabricbench.cli.run;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.Optional;

/** How the nodes of our own stacks and labs are reached, where their variables do not say. */
final class ManagedHosts {
    private static final String CLOUD_BOOT_SECONDS = "300";

    private ManagedHosts() {}

    /** A cloud's node may still be booting, and its address may have been another's, so its key goes by its id. */
    static HostVariables withDefaults(HostVariables variables) {
        if (!variables.flag("fabricbench_managed").orElse(false)) {
            return variables;
        }
        boolean inLab = variables.first("target").equals(Optional.of("lab"));
        return variables
                .orElse("host_key_alias", variables.first("instance_id"))
                .orElse("fabricbench_boot_wait", inLab ? Optional.empty() : Optional.of(CLOUD_BOOT_SECONDS));
    }
}
