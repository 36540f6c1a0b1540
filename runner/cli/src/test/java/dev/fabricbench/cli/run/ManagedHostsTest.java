package dev.fabricbench.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.connection.HostVariables;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManagedHostsTest {
    @ParameterizedTest
    @CsvSource({"True, aws, i-1, 300", "true, lab, i-1,", "false, aws,,"})
    void onlyOurNodesArePinnedByInstanceAndOnlyACloudsGetTimeToBoot(
            String managed, String target, String alias, String bootWait) {
        Map<String, String> given = Map.of("fabricbench_managed", managed, "target", target, "instance_id", "i-1");

        HostVariables variables = ManagedHosts.withDefaults(name -> Optional.ofNullable(given.get(name)));

        assertThat(variables.first("host_key_alias")).isEqualTo(Optional.ofNullable(alias));
        assertThat(variables.first("fabricbench_boot_wait")).isEqualTo(Optional.ofNullable(bootWait));
    }
}
