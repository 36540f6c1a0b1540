package dev.fabricbench.bench.topology;

import static dev.fabricbench.bench.topology.TopologyTest.leaves;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real ibnetdiscover and OpenSM, on a fabric that ibsim simulates. */
class IbNetDiscoverIT extends TwoFakeNodes {
    @Test
    void findsOneHostByItsNameAndTheOtherByItsGuids(@TempDir Path folder) throws IOException {
        Programs.onPath("ibsim");
        for (String name : List.of("discover.sh", "fabric.net")) {
            try (InputStream resource = getClass().getResourceAsStream(name)) {
                Files.copy(resource, folder.resolve(name));
            }
        }
        Exec.of("unshare", "--map-root-user", "--net", "--wd", folder, "sh", "discover.sh", "fabric.net")
                .run()
                .assertSuccess();
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0").withInfiniBand("mlx5_1", "ib1"));
        b.file("sys/class/infiniband/mlx5_0/node_guid", "0000:0000:0010:0004")
                .port("mlx5_0", "gids/0", "fe80:0000:0000:0000:0000:0000:0010:0005")
                .file("sys/class/infiniband/mlx5_1/node_guid", "0000:0000:0010:0006")
                .port("mlx5_1", "gids/0", "fe80:0000:0000:0000:0000:0000:0010:0007");

        for (String form : List.of("plain", "grouped", "ports")) {
            onBoth(node -> node.withVariable("fabric_topology", folder.resolve(form)));

            assertThat(leaves(a, b))
                    .as(form)
                    .containsExactly(
                            "a mlx5_0 leaf1",
                            "a mlx5_1 leaf2",
                            "a ib0 leaf1",
                            "a ib1 leaf2",
                            "b mlx5_0 leaf2",
                            "b mlx5_1 MF0;leaf3:MQM9700/U1",
                            "b ib0 leaf2",
                            "b ib1 MF0;leaf3:MQM9700/U1");
        }
    }
}
