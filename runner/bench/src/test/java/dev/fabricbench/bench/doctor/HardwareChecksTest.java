package dev.fabricbench.bench.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that no lab can have, on made-up sysfs trees. LabChecksIT has the others. */
class HardwareChecksTest extends MadeUpCluster {
    @Test
    void soundInfiniBandNodesPassWhatCanBeCheckedAndNothingElse() {
        onAll(node -> node.withFrontEnd("mlx5_an0"));
        useInfiniBand();

        DoctorResult diagnosis = examine();

        assertThat(inShort(diagnosis.findings())).isEmpty();
        assertThat(diagnosis.passed())
                .contains("RDMA modules", "RDMA devices", "port state", "link layer", "link rate", "error counters")
                .contains("partition keys", "the memlock limit", "UCX transports", "versions")
                .doesNotContain("the GPU count", "libfabric's EFA provider", "busy processors");
        assertThat(diagnosis.findings())
                .extracting(Finding::message)
                .anyMatch(message -> message.startsWith("Not checked, because there is no GPU: the GPU count,"))
                .contains("Left out of the fabric: the front-end network.");
    }

    @Test
    void portsThatAreDownSlowOrCountingErrors() {
        useInfiniBand();
        a.port("mlx5_ib1", "state", "1: DOWN").port("mlx5_ib1", "phys_state", "2: Polling");
        b.port("mlx5_ib0", "rate", "200 Gb/sec (2X NDR)");
        c.port("mlx5_ib1", "counters/symbol_error", 65535).port("mlx5_ib1", "counters/link_downed", 2);

        assertThat(faults())
                .containsExactly(
                        "error rdma-port-down a mlx5_ib1: DOWN (Polling)",
                        "error link-rate-low b mlx5_ib0: 200 Gb/s",
                        "warning port-errors c mlx5_ib1: symbol_error 65535, link_downed 2");
    }

    @Test
    void aPortThatIsUnusedOnEveryNodeOnlyWarns() {
        useInfiniBand();
        onAll(node -> node.port("mlx5_ib1", "state", "1: DOWN"));

        assertThat(faults()).containsExactly("warning rdma-port-down a, b, c mlx5_ib1: DOWN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Standard_ND96isr_H200_v5", "Standard_ND96isr_MI300X_v5"})
    void laterNdSizesAreHeldToEightAdaptersOf400(String size) {
        useInfiniBand();
        onAll(node -> node.withVariable("size", size)
                .port("mlx5_ib0", "rate", "200 Gb/sec (4X HDR)")
                .port("mlx5_ib1", "rate", "200 Gb/sec (4X HDR)"));

        assertThat(faults())
                .contains(
                        "error rdma-device-missing a, b, c: mlx5_ib0, mlx5_ib1",
                        "error link-rate-low a, b, c mlx5_ib0, mlx5_ib1: 200 Gb/s");
    }

    @Test
    void nodesThatAreAllAlikeAreHeldAgainstTheirSizeAndGrouped() {
        useInfiniBand();
        onAll(node -> withGpu(node, 0)
                .withVariable("size", "Standard_ND96isr_H100_v5")
                .port("mlx5_ib0", "rate", "200 Gb/sec (4X HDR)")
                .port("mlx5_ib1", "rate", "200 Gb/sec (4X HDR)"));

        DoctorResult diagnosis = examine();

        assertThat(inShort(diagnosis.findings()))
                .containsExactly(
                        "error rdma-device-missing a, b, c: mlx5_ib0, mlx5_ib1",
                        "error link-rate-low a, b, c mlx5_ib0, mlx5_ib1: 200 Gb/s",
                        "error gpu-missing a, b, c: 1 with a driver, of 1 on the bus");
        assertThat(diagnosis.findings())
                .extracting(Finding::expected)
                .startsWith("8 adapters as its size is sold with", "400 Gb/s as its size is sold with", "8 GPUs");
    }

    @Test
    void missingModulesAndAdapters() throws IOException {
        useInfiniBand();
        remove(a, "sys/class/infiniband_verbs");
        remove(onBus(b, 1, "0x15b3", "0x1021", "0x020700"), "sys/class/infiniband");
        c.withVariable("fabric_devices", "mlx5_ib0,mlx5_0");

        assertThat(examine().findings())
                .filteredOn(Finding::isError)
                .extracting(finding -> finding.code() + " " + finding.hosts() + " " + finding.expected())
                .containsExactly(
                        "rdma-module-missing [a] /sys/module/ib_uverbs",
                        "rdma-module-missing [b] /sys/module/mlx5_ib",
                        "rdma-device-missing [b] 2 adapters as on other nodes",
                        "rdma-device-missing [c] mlx5_0");
    }

    @Test
    void anotherPartitionAndAnotherLinkLayer() {
        useInfiniBand();
        c.port("mlx5_ib0", "pkeys/0", "0x8042").port("mlx5_ib1", "pkeys/0", "0x8042");
        assertThat(faults()).containsExactly("error pkey-differs c: 0x8042");

        c.port("mlx5_ib0", "link_layer", "Ethernet").port("mlx5_ib1", "link_layer", "Ethernet");
        assertThat(faults()).containsExactly("error link-layer-wrong c: Ethernet");
    }

    @Test
    void memlockCountsInTheRunnersSessionAndInOneFromAnotherNode() {
        useInfiniBand();
        withMemlock(a, 8 << 20);
        b.program("bin/ssh", "case $* in *' c ulimit'*) echo 64 ;; *) echo unlimited ;; esac");

        assertThat(faults()).containsExactly("error memlock-limit a: 8 MiB", "error memlock-limit c: 64 KiB");
    }

    @Test
    void versionsThatDiffer() {
        useInfiniBand();
        onAll(node -> node.file("sys/module/mlx5_core/version", "24.10")
                .file("sys/class/infiniband/mlx5_ib0/fw_ver", "28.40.1000"));
        a.program("bin/uname", "case $1 in -n) echo a ;; *) echo 6.5.0 ;; esac");
        b.file("sys/module/mlx5_core/version", "23.07").file("sys/class/infiniband/mlx5_ib0/fw_ver", "28.39.1002");
        c.program("bin/ucx_info", "echo '# Library version: 1.15.0'")
                .program("bin/mpirun", "echo 'mpirun (Open MPI) 5.0.3'")
                .withVariable("mpi_home", c.root());

        assertThat(faults())
                .filteredOn(fault -> fault.contains("version-differs"))
                .containsExactlyInAnyOrder(
                        "warning version-differs a: 6.5.0",
                        "warning version-differs b: 23.07",
                        "warning version-differs b: 28.39.1002",
                        "warning version-differs c: 1.15.0",
                        "warning version-differs c: mpirun (Open MPI) 5.0.3");
    }

    @Test
    void aUcxWithoutVerbs() {
        useInfiniBand();
        withTransports(b, "self tcp");

        assertThat(faults()).containsExactly("warning ucx-transport-missing b: self, tcp");
    }

    @Test
    void efaWithoutItsProviderOrPeerMemoryAndAfterAKill() throws IOException {
        useEfa();
        a.program("bin/fi_info", "echo 'fi_getinfo: -61' >&2; exit 61");
        remove(b, "sys/module/efa_nv_peermem");
        c.program(
                "bin/dmesg",
                "printf 'efa 0000:10:1b.0: Failed to process command DEREG_MR (opcode 8) err %s\\n' -22 -22");

        assertThat(faults())
                .containsExactly(
                        "error provider-missing a: none", "error peermem-missing b: none", "warning efa-dereg-mr c: 2");
    }

    @Test
    void efaThatSendsAndNeverReceives() {
        useEfa();
        a.port("efa0", "hw_counters/rx_bytes", 0).port("efa0", "hw_counters/retrans_timeout_events", 9);
        b.port("efa0", "hw_counters/unresponsive_remote_events", 3);

        assertThat(faults())
                .containsExactly("error efa-security-group a efa0: 0", "warning efa-security-group b efa0: some");
    }

    @Test
    void efaThatHasOnlySentIsAtFaultOnlyIfNobodyHasReceived() {
        useEfa();
        a.port("efa0", "hw_counters/rx_bytes", 0);
        assertThat(faults()).isEmpty();

        onAll(node -> node.port("efa0", "hw_counters/rx_bytes", 0));
        assertThat(faults()).containsExactly("error efa-security-group a, b, c efa0: 0");
    }

    @Test
    void aRailWhoseTcpLeavesByAnotherAndAMissingOneThatShiftsNoPair() throws IOException {
        useInfiniBand();
        a.program("bin/ip", """
        case $2:$4 in
            route:172.20.*) echo "$4 dev ib0" ;;
            route:*) echo "$4 dev eth0" ;;
            *) printf '2: %s inet %s.1/24\\n' eth0 10.0.1 ib0 172.20.0 ib1 172.20.1 ;;
        esac""");
        assertThat(faults()).containsExactly("warning route-odd a ib1: ib0");

        remove(b, "sys/class/net/ib0");
        assertThat(faults()).containsExactly("warning route-odd a ib1: ib0");
    }

    @Test
    void aGpuThatFellOffTheBusAndOneWithoutADriver() {
        useEfa();
        withGpu(a, 1);
        onBus(b, 1, "0x10de", "0x2330", "0x030200");

        assertThat(faults())
                .containsExactly(
                        "error gpu-missing b: 1 with a driver, of 2 on the bus",
                        "error gpu-missing c: 1 with a driver, of 1 on the bus");
    }

    @Test
    void aCheckThatCannotRunOnOneNodeHasNotPassed() {
        useEfa();
        b.program("bin/dmesg", "exit 1").program("bin/journalctl", "exit 1");

        DoctorResult diagnosis = examine();

        assertThat(inShort(diagnosis.findings())).isEmpty();
        assertThat(diagnosis.passed()).contains("GPUDirect").doesNotContain("DEREG_MR errors", "Xid errors");
        assertThat(diagnosis.lines(false))
                .contains("NOTE b: Not checked, because the kernel's log cannot be read without --become:"
                        + " DEREG_MR errors, Xid errors. [check-skipped]");
    }

    @Test
    void aNodeThatCannotBeExaminedDoesNotHideTheOthers() {
        useInfiniBand();
        a.withVariable("fabric_sysfs", "/nonexistent");
        b.port("mlx5_ib0", "rate", "100 Gb/sec (1X NDR)");

        assertThat(faults())
                .containsExactly("error node-unexamined a: none", "error link-rate-low b mlx5_ib0: 100 Gb/s");
    }
}
