package dev.fabricbench.bench.gallery;

import static dev.fabricbench.bench.gallery.Gallery.withHardware;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Variations of the gallery's machines that could mislead the choice of rails. */
class RailSelectionTest {
    private static final String RAILS = "mlx5_{0,3,4,5,6,9,10,11}";
    private static final String ADAPTERS = "class/infiniband/";

    private final Capture roce = Gallery.capture("h100-roce");
    private final Capture h100 = Gallery.capture("h100-infiniband");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "=mlx5_1:1,mlx5_2:1 | mlx5_{1,2}",
                "mlx5_1 | mlx5_{1,10,11}",
                "mlx5 | " + RAILS,
                "^=mlx5_0 | mlx5_{3,4,5,6,9,10,11}",
                "=mlx5_3:2,mlx5_4::0 | mlx5_4",
                "bnxt_re0 | " + RAILS
            })
    void heedsTheSitesNcclSetting(String setting, String rails) {
        assertRails(withHardware(roce, "nccl/NCCL_IB_HCA=" + setting), rails);
    }

    @Test
    void fabricDevicesWinsOverEverything() {
        assertRails(withHardware(roce, "nccl/NCCL_IB_HCA==mlx5_0").with(Map.of("fabric_devices", "mlx5_7")), "mlx5_7");
        assertRails(Gallery.capture("b200").with(Map.of("fabric_devices", "mlx5_0")), "mlx5_0");
        assertRails(
                Gallery.capture("b300-roce").with(Map.of("fabric_devices", "roce_r1, roce_r2:3")),
                "roce_r1:{3,6,9,12} roce_r2:3");
    }

    @Test
    void railsOfSeveralModelsThatTheUserNamesAreEachHeldAgainstTheirOwn() {
        assertThat(Gallery.faults(roce.with(Map.of("fabric_devices", "mlx5_0,mlx5_1"))))
                .noneMatch(fault -> fault.contains("link-rate-low"));
    }

    @Test
    void aFabricThatIsDownAsAWholeDoesNotGiveWayToStorage() {
        assertRails(withHardware(roce, ADAPTERS + RAILS + "/ports/1/state=1: DOWN"), RAILS);
        assertRails(
                withHardware(
                        h100,
                        ADAPTERS + RAILS + "/ports/1/state=1: DOWN",
                        ADAPTERS + "mlx5_{2,7,8}/ports/1/state=4: ACTIVE"),
                RAILS);
    }

    @Test
    void aReplacedCardOfAnotherPartNumberIsARail() {
        assertRails(withHardware(h100, ADAPTERS + "mlx5_4/board_id=DEL0000000036"), RAILS);
    }

    @Test
    void infiniBandForStorageDoesNotHideARoceFabric() {
        assertRails(withHardware(roce, ADAPTERS + "mlx5_{1,2,7,8}/ports/1/link_layer=InfiniBand"), RAILS);
    }

    @Test
    void aBridgeOfAnUnknownBoardIsKnownByItsMarkOrOutweighed() {
        Capture unknown = withHardware(Gallery.capture("b200"), ADAPTERS + "mlx5_{0..3}/board_id=NVD0000000999");

        assertRails(unknown, "mlx5_{4..11}");
        assertRails(
                withHardware(unknown, "-" + ADAPTERS + "mlx5_{4..11}/", ADAPTERS + "mlx5_2/manages_nvswitch=yes"),
                null);
    }

    @Test
    void aSmallSubnetIsLeftOutAndRailsThatAreEachASubnetAreNot() {
        assertRails(withHardware(h100, ADAPTERS + "mlx5_{10,11}/ports/1/sm_lid=0x9"), "mlx5_{0,3,4,5,6,9}");
        assertRails(withHardware(h100, ADAPTERS + "mlx5_{0,3,4,5}/ports/1/sm_lid=0x9"), RAILS);
    }

    @Test
    void aSlowerPortOfTheSameModelIsFrontEndOnlyIfItHasTheDefaultRoute() {
        Capture slower = withHardware(roce, ADAPTERS + "mlx5_0/ports/1/rate=100 Gb/sec (2X HDR)");

        assertRails(slower, RAILS);
        assertRails(withHardware(roce, "default_route=rdma0"), RAILS);
        assertRails(withHardware(slower, "default_route=rdma0"), "mlx5_{3,4,5,6,9,10,11}");
    }

    @Test
    void aPortBeyondOneForEachGpuIsFrontEndIfItHasTheDefaultRoute() {
        assertRails(
                withHardware(
                        roce,
                        ADAPTERS + "mlx5_1/board_id=MT_0000000838",
                        ADAPTERS + "mlx5_1/hca_type=MT4129",
                        ADAPTERS + "mlx5_1/ports/1/rate=400 Gb/sec (4X NDR)",
                        "default_route=ens1f0"),
                RAILS);
    }

    @Test
    void fewerAndSlowerPortsUnderTheirOwnSubnetManagerAreNoRailsWhateverTheirBoard() {
        assertRails(
                withHardware(
                        Gallery.capture("b200"),
                        "-" + ADAPTERS + "mlx5_{0..11}/board_id",
                        ADAPTERS + "mlx5_{4..11}/ports/1/sm_lid=0x14e"),
                "mlx5_{4..11}");
    }

    @Test
    void virtualFunctionsDoNotOutnumberTheirAdaptersButAPodUsesThoseThatItWasGiven() {
        String virtual = ADAPTERS + "mlx5_{20..35}/";
        Capture host = withHardware(
                h100,
                virtual + "hca_type=MT4126",
                virtual + "device/physfn=0000:18:00.0",
                virtual + "ports/1/state=4: ACTIVE",
                virtual + "ports/1/link_layer=InfiniBand",
                virtual + "ports/1/rate=400 Gb/sec (4X NDR)");

        assertRails(host, RAILS);
        assertRails(withHardware(host, "can_open/mlx5_{21,30}="), "mlx5_{21,30}");
    }

    @Test
    void aVlanAboveARocePortIsItsInterface() {
        Capture vlan = withHardware(
                roce,
                "class/net/rdma0.7/type=1",
                "class/net/rdma0.7/lower_rdma0=rdma0",
                "class/net/rdma0.7/address=10.7.0.2",
                "-class/net/rdma0/address",
                ADAPTERS + "mlx5_0/ports/1/gid_attrs/ndevs/{2,3}=rdma0.7");

        assertThat(Gallery.hardware(vlan).fabricInterfaces())
                .extracting(NetworkInterface::name)
                .startsWith("rdma0.7", "rdma1");
    }

    @Test
    void aLinkThatAHypervisorHasMadeUpLimitsNothing() {
        Capture madeUp = withHardware(
                h100,
                ADAPTERS + "mlx5_0/device/{max,current}_link_speed=2.5 GT/s PCIe",
                ADAPTERS + "mlx5_0/device/{max,current}_link_width=1");

        assertThat(Gallery.hardware(madeUp).fabricPorts().get(0).rate()).contains(50e9);
    }

    @Test
    void aSubnetIsAlsoKnownByItsPrefix() {
        assertRails(
                withHardware(
                        h100,
                        ADAPTERS + RAILS + "/ports/1/gids/0=fe80:0000:0000:0000:a088:c203:0001:0001",
                        ADAPTERS + "mlx5_11/ports/1/gids/0=fec0:0000:0000:0007:a088:c203:0001:0002"),
                "mlx5_{0,3,4,5,6,9,10}");
    }

    /** The node with the most rails sets the number for all, so a fault must never add one. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "h100-storage-same-board | -class/infiniband/mlx5_4/ | mlx5_{0,1,3,5,6,8,9}",
                "h100-storage-same-board | -bus/pci/drivers/nvidia/0000:5d:00.0/ | mlx5_{0,1,3,5,6,8,9}",
                "mi300x-guest | class/infiniband/mlx5_4/ports/1/state=1: DOWN | mlx5_{1..8}",
                "mi300x-guest | class/infiniband/mlx5_4/ports/1/rate=50 Gb/sec (1X HDR) | mlx5_{1..8}"
            })
    void aFaultDoesNotMakeStoragePortsRails(String machine, String fault, String rails) {
        Capture broken = withHardware(Gallery.capture(machine), fault);

        assertRails(broken, rails);
        assertThat(broken.examine().findings())
                .filteredOn(Finding::isError)
                .isNotEmpty()
                .allSatisfy(error -> assertThat(error.hosts()).containsExactly("b"));
    }

    @Test
    void aNodeThatLosesItsOnlyRailAndTakesAnotherNetworkIsTheOneAtFault() {
        Capture healthy = Gallery.capture("broadcom-roce");
        String rail = ADAPTERS + "bnxt_re2/";
        Capture unplugged = withHardware(healthy, rail + "ports/1/state=1: DOWN", "-" + rail + "ports/1/gid");

        assertThat(Gallery.faults(unplugged)).anyMatch(fault -> fault.startsWith("error rdma-port-down b"));
        assertThat(List.of(unplugged, withHardware(healthy, "-" + rail)))
                .allSatisfy(broken -> assertThat(broken.examine().findings())
                        .filteredOn(Finding::isError)
                        .isNotEmpty()
                        .allSatisfy(error -> assertThat(error.hosts()).containsExactly("b")));
    }

    @Test
    void twoPortsForEachGpuStayRailsWhenSomeAreSlow() {
        Capture slow = withHardware(Gallery.capture("b300-roce"), ADAPTERS + "roce_r2/ports/3/rate=50 Gb/sec (1X HDR)");

        assertRails(slow, "roce_r{0..7}:{3,6,9,12}");
    }

    private static void assertRails(Capture capture, @Nullable String rails) {
        assertThat(Gallery.hardware(capture).fabricPorts())
                .extracting(RdmaPort::name)
                .containsExactlyElementsOf(Braces.expand(rails));
    }
}
