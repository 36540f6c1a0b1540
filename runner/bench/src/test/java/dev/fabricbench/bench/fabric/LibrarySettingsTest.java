package dev.fabricbench.bench.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibrarySettingsTest extends TwoFakeNodes {
    @Test
    void theRoceSettingsReachEveryLibraryAndOnlyOnRoce() {
        onBoth(node -> node.withRoce("mlx5_0", "eth1")
                .withVariable("roce_gid_index", 3)
                .withVariable("roce_traffic_class", 105));
        LibrarySettings roce = on("rdma");
        Map<String, String> ucx = Map.of("UCX_IB_GID_INDEX", "3", "UCX_IB_TRAFFIC_CLASS", "105");

        assertThat(List.of(roce.ucx(false), roce.openMpi(false, false), roce.intelMpi(false)))
                .allSatisfy(settings -> assertThat(settings).containsAllEntriesOf(ucx));
        assertThat(roce.nccl()).contains(entry("NCCL_IB_GID_INDEX", "3"), entry("NCCL_IB_TC", "105"));
        assertThat(roce.libfabric()).containsEntry("FI_VERBS_GID_IDX", "3");
        assertThat(on("fabric-tcp").ucx(false))
                .containsEntry("UCX_NET_DEVICES", "eth1")
                .doesNotContainKey("UCX_IB_GID_INDEX");

        onBoth(node -> node.withInfiniBand("mlx5_1", "ib0"));
        assertThat(on("rdma").nccl()).doesNotContainKeys("NCCL_IB_GID_INDEX", "NCCL_IB_TC");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rdma", "tcp"})
    void nvlinkBetweenNodesIsOff(String path) {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0"));
        LibrarySettings settings = on(path);

        assertThat(settings.nccl()).containsEntry("NCCL_MNNVL_ENABLE", "0");
        assertThat(settings.ucx(true)).containsEntry("UCX_CUDA_IPC_ENABLE_MNNVL", "n");
    }

    @Test
    void omniPathGetsItsOwnProviders() {
        onBoth(node -> node.withInfiniBand("hfi1_1", "ib0"));
        LibrarySettings settings = on("rdma");

        assertThat(settings.openMpi(false, false))
                .contains(
                        entry("OMPI_MCA_pml", "cm"),
                        entry("OMPI_MCA_mtl_ofi_provider_include", "psm2,opx"),
                        entry("HFI_UNIT", "1"));
    }

    @ParameterizedTest
    @CsvSource({"1.21.0, false", "1.22.0, false", "1.22.0amzn4.0, true", "2.1.0amzn3.0, true"})
    void oneOfSeveralEfaAdaptersNeedsALibfabricThatCanBeKeptToIt(String version, boolean can) {
        onBoth(node ->
                node.withEfa("efa0").withEfa("efa1").program("bin/fi_info", "echo 'libfabric: " + version + "'"));
        LibrarySettings all = on("rdma");
        LibrarySettings one = new LibrarySettings(all.path().rails().get(1), all.probed());

        assertThat(all.libfabric()).containsEntry("FI_EFA_IFACE", "efa0,efa1");
        if (can) {
            assertThat(one.libfabric()).containsEntry("FI_EFA_IFACE", "efa1");
        } else {
            assertThatThrownBy(one::libfabric).hasMessageContaining("libfabric " + version + " cannot be kept to efa1");
        }
    }

    @Test
    void aPodWithAnAdapterIsNoLab() {
        onBoth(node -> node.file("sys/class/net/eth0/ifindex", "3").file("sys/class/net/eth0/iflink", "41"));
        assertThat(on("tcp").intelMpi(false)).containsKey("I_MPI_SPIN_COUNT");

        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0"));
        assertThat(on("rdma").intelMpi(false)).doesNotContainKey("I_MPI_SPIN_COUNT");

        onBoth(node -> node.withVariable("target", "lab"));
        assertThat(on("rdma").intelMpi(false)).containsKey("I_MPI_SPIN_COUNT");
    }

    @Test
    void theSitesChoiceOfAdaptersComesFromTheEnvironmentOrElseItsFiles() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0")
                .withInfiniBand("mlx5_1", "ib1")
                .withInfiniBand("mlx5_2", "ib2")
                .file("etc/nccl.conf", "#NCCL_IB_HCA=mlx5_2\r\nNCCL_IB_HCA==mlx5_0\r"));
        assertThat(on("rdma").nccl()).containsEntry("NCCL_IB_HCA", "=mlx5_0:1");

        onBoth(node -> node.file("home/.nccl.conf", "NCCL_IB_HCA=mlx5_1"));
        assertThat(on("rdma").nccl()).containsEntry("NCCL_IB_HCA", "=mlx5_1:1");

        onBoth(node -> node.withEnvironment("NCCL_IB_HCA", "^mlx5_1"));
        assertThat(on("rdma").nccl()).containsEntry("NCCL_IB_HCA", "=mlx5_0:1,mlx5_2:1");
    }

    private LibrarySettings on(String path) {
        List<ProbedHost> hosts = FakeNode.survey(a, b);
        return new LibrarySettings(
                new PathFinder(hosts).find(PathDefinition.parse(path, null).get(0)), hosts.get(0));
    }
}
