package dev.fabricbench.bench.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PathFinderTest extends TwoFakeNodes {
    private static final List<String> BOTH = List.of("a", "b");

    @Test
    void choosesInfiniBandByLinkLayerWhateverItsName() {
        a.withFrontEnd("mlx5_0").withInfiniBand("mlx5_1", "ibP257s1");
        b.withFrontEnd("mlx5_1").withInfiniBand("mlx5_0", "ibP258s7");

        assertThat(offered())
                .extracting(NetworkPath::name, path -> path.deviceNames(BOTH))
                .containsExactly(
                        tuple("rdma", List.of("mlx5_1", "mlx5_0")),
                        tuple("fabric-tcp", List.of("ibP257s1", "ibP258s7")),
                        tuple("tcp", List.of("eth0")));
        assertThat(path("rdma").rate()).contains(50e9);
        assertThat(path("tcp").rate()).contains(5e9);
    }

    @Test
    void aFrontEndAdapterAloneIsNoFabric() {
        onBoth(node -> node.withFrontEnd("mlx5_an0"));

        assertThat(offered()).extracting(NetworkPath::name).containsExactly("tcp");
        assertThatThrownBy(() -> path("rdma")).hasMessageStartingWith("path 'rdma': a, b have no RDMA device.");
    }

    @Test
    void findsEfaByItsDriverAndDistrustsItsPlaceholderRate() {
        onBoth(node -> node.withEfa("rdmap40s0").withEfa("rdmap113s0"));

        assertThat(offered()).extracting(NetworkPath::name).containsExactly("rdma", "tcp");
        assertThat(path("srd").deviceNames(BOTH)).containsExactly("rdmap40s0", "rdmap113s0");
        assertThat(path("srd").rate()).isEmpty();
    }

    @Test
    void softRoceIsAFabricWithoutARate() {
        onBoth(node -> node.withSoftRoce("eth0"));

        assertThat(path("rdma").ports("a")).extracting(RdmaPort::kind).containsExactly(RdmaPort.Kind.SOFTWARE);
        assertThat(path("rdma").rate()).isEmpty();
    }

    @Test
    void aFabricThatIsDownIsNotSilentlyLeftOut() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0"));
        b.port("mlx5_0", "state", "2: INIT");

        assertThatThrownBy(this::offered).hasMessageContaining("b has no active RDMA port: mlx5_0:1 is INIT");
    }

    @Test
    void aDegradedLinkDoesNotLowerTheRate() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0"));
        b.port("mlx5_0", "rate", "200 Gb/sec (2X NDR)");

        assertThat(path("rdma").rate()).contains(50e9);
    }

    @Test
    void splitsAFabricIntoRails() {
        onBoth(node -> node.withInfiniBand("mlx5_10", "ib1").withInfiniBand("mlx5_2", "ib0"));
        PathFinder finder = new PathFinder(FakeNode.survey(a, b));

        assertThat(path("rdma").rate()).contains(100e9);
        assertThat(path("fabric-tcp").deviceNames(BOTH)).containsExactly("ib0");
        assertThat(finder.rails(PathDefinition.of(PathDefinition.Base.RDMA)))
                .flatExtracting(rail -> rail.deviceNames(BOTH))
                .containsExactly("mlx5_2", "mlx5_10");
        assertThat(finder.rails(PathDefinition.of(PathDefinition.Base.FABRIC_TCP)))
                .hasSize(2);
    }

    @Test
    void eachPortOfAnAdapterIsARailWithItsOwnNameAndTheyShareItsPcieLink() {
        onBoth(node -> {
            String adapter = "sys/class/infiniband/mlx5_0/";
            node.withInfiniBand("mlx5_0", "ib0")
                    .file(adapter + "device/max_link_speed", "32.0 GT/s PCIe")
                    .file(adapter + "device/max_link_width", "16");
            Map.of("state", "4: ACTIVE", "link_layer", "InfiniBand", "rate", "400 Gb/sec (4X NDR)")
                    .forEach((file, text) -> node.file(adapter + "ports/2/" + file, text));
        });

        assertThat(path("rdma").rails())
                .flatExtracting(rail -> rail.deviceNames(BOTH))
                .containsExactly("mlx5_0:1", "mlx5_0:2");
        assertThat(path("rdma").rails()).allMatch(rail -> rail.rate().equals(Optional.of(50e9)));
        assertThat(path("rdma").rate().orElseThrow() * 8 / 1e9).isBetween(450.0, 452.0);
    }

    @Test
    void ethernetWithoutALinkIsNoFabricUnlessAnotherNodeHasOne() {
        onBoth(node -> node.withRoce("bnxt_re0", "eth1").port("bnxt_re0", "state", "1: DOWN"));
        assertThat(offered()).extracting(NetworkPath::name).containsExactly("tcp");

        a.port("bnxt_re0", "state", "4: ACTIVE");
        assertThatThrownBy(this::offered)
                .hasMessageContaining("b has no active RDMA port: bnxt_re0:1 is DOWN. Check the cable");

        b.port("bnxt_re0", "state", "4: ACTIVE");
        assertThat(offered()).extracting(NetworkPath::name).containsExactly("rdma", "fabric-tcp", "tcp");
    }

    @Test
    void aContainerUsesTheAdaptersThatItCanOpen() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0")
                .withInfiniBand("mlx5_1", "ib1")
                .file("sys/class/infiniband_verbs/uverbs0/ibdev", "mlx5_0")
                .file("sys/class/infiniband_verbs/uverbs1/ibdev", "mlx5_1")
                .file("dev/infiniband/uverbs1", ""));

        assertThat(path("rdma").deviceNames(BOTH)).containsExactly("mlx5_1");
    }

    @Test
    void variablesChooseTheDevices() {
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0")
                .withRoce("mlx5_1", "eth1")
                .withVariable("fabric_devices", "mlx5_1:1")
                .withVariable("fabric_interface", "eth1"));

        assertThat(path("rdma").deviceNames(BOTH)).containsExactly("mlx5_1");
        assertThat(path("fabric-tcp").address("a")).contains("10.1.0.4");
    }

    @Test
    void aMissingInterfaceIsRefusedBecauseLibfabricWouldIgnoreIt() {
        b.withVariable("fabric_interface", "ib9");
        a.withInterface("ib0", "10.78.0.1");

        assertThatThrownBy(() -> path("fabric-tcp"))
                .hasMessage("path 'fabric-tcp': b has no interface 'ib9' with an IPv4 address, only eth0.");
    }

    private List<NetworkPath> offered() {
        return new PathFinder(FakeNode.survey(a, b)).offered();
    }
}
