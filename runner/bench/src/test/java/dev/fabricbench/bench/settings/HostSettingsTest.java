package dev.fabricbench.bench.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostSettingsTest {
    @Test
    void readsTheFabric() {
        FabricSettings fabric = HostSettings.of(Map.of(
                        "fabric_devices",
                        " mlx5_0:1, mlx5_3 ,",
                        "fabric_switch",
                        "leaf7",
                        "fabric_topology",
                        "topology.conf",
                        "roce_gid_index",
                        "3",
                        "roce_traffic_class",
                        "106",
                        "cluster_address",
                        ""))
                .fabric();

        assertThat(fabric)
                .isEqualTo(new FabricSettings(
                        Optional.empty(),
                        List.of("mlx5_0:1", "mlx5_3"),
                        List.of(),
                        Optional.of("leaf7"),
                        Optional.of("topology.conf"),
                        Optional.of(3),
                        Optional.of(106),
                        "/sys",
                        "/proc"));
    }

    @ParameterizedTest
    @CsvSource({"roce_gid_index, auto", "roce_gid_index, -1", "roce_traffic_class, 256"})
    void refusesANumberThatNoLibraryTakes(String name, String value) {
        assertThatThrownBy(() -> HostSettings.of(Map.of(name, value)))
                .hasMessage(name + " must be a whole number from 0 to 255, not '" + value + "'.");
    }

    @Test
    void leavesTheVariablesOfOtherStepsAloneAndKeepsNoSecret() {
        List<String> asked = new ArrayList<>();
        HostSettings settings = HostSettings.read(name -> {
            asked.add(name);
            return Optional.ofNullable(
                    Map.of("size", "p5.48xlarge", "ansible_password", "secret").get(name));
        });

        assertThat(asked).doesNotContain("ray", "binder", "ansible_play_hosts");
        assertThat(settings.given()).isEqualTo(Map.of("size", "p5.48xlarge"));
    }
}
