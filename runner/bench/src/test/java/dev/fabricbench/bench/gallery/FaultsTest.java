package dev.fabricbench.bench.gallery;

import static dev.fabricbench.bench.gallery.Gallery.faults;
import static dev.fabricbench.bench.gallery.Gallery.withFacts;
import static dev.fabricbench.bench.gallery.Gallery.withHardware;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.results.Finding;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults on the second of two machines of the gallery, each beside a state that looks like it and is none. */
class FaultsTest {
    private static final String ADAPTER = "class/infiniband/mlx5_3/device/";
    private static final String PORT = "class/infiniband/mlx5_3/ports/1/";
    private static final String GPU = "bus/pci/drivers/nvidia/0000:3b:00.0/";
    private static final String REDIRECTS = "=SrcValid+ TransBlk- ReqRedir+ CmpltRedir+ UpstreamFwd+";

    private final Capture h100 = Gallery.capture("h100-infiniband");
    private final Capture roce = Gallery.capture("h100-roce");

    @Test
    void anAdaptersPcieLink() {
        assertThat(faults(withHardware(h100, ADAPTER + "current_link_width=8")))
                .containsExactly("error pcie-link-degraded b mlx5_3: 32 GT/s x8");
        assertThat(faults(withHardware(h100, ADAPTER + "current_link_speed=16.0 GT/s PCIe")))
                .containsExactly("error pcie-link-degraded b mlx5_3: 16 GT/s x16");
        assertThat(faults(withHardware(h100, ADAPTER + "../../current_link_width=4")))
                .containsExactly("warning pcie-link-degraded b mlx5_3: 32 GT/s x4");
        assertThat(faults(withHardware(h100, ADAPTER + "{current,../max}_link_width=8")))
                .containsExactly("warning pcie-slot-slow b mlx5_3: 32 GT/s x8");
        assertThat(faults(withHardware(h100, ADAPTER + "current_link_speed=Unknown", ADAPTER + "current_link_width=0")))
                .isEmpty();
    }

    @Test
    void lostLanesLowerNoBar() {
        assertThat(Gallery.hardware(withHardware(h100, ADAPTER + "current_link_width=4"))
                        .fabricPorts())
                .allMatch(port -> port.rate().equals(Optional.of(50e9)));
    }

    @Test
    void aGpusPcieLink() {
        Capture slow = withHardware(h100, GPU + "current_link_speed=2.5 GT/s PCIe");

        assertThat(faults(withHardware(h100, GPU + "current_link_width=8")))
                .containsExactly("error pcie-link-degraded b 0000:3b:00.0: 32 GT/s x8");
        assertThat(faults(withFacts(slow, "gpu/0000:3b:00.0/pstate=P0")))
                .containsExactly("warning pcie-link-degraded b 0000:3b:00.0: 2.5 GT/s x16");
        assertThat(faults(withFacts(slow, "gpu/0000:3b:00.0/pstate=P8"))).isEmpty();
        assertThat(faults(slow)).isEmpty();
    }

    @Test
    void acsCountsOnlyBetweenAGpuAndAnAdapterOnBareMetal() {
        assertThat(faults(withFacts(h100, "acs/0000:f1:11.0" + REDIRECTS)))
                .containsExactly("warning acs-or-iommu b: redirection");
        assertThat(faults(withFacts(h100, "acs/0000:f1:11.0=SrcValid- ReqRedir- CmpltRedir-")))
                .isEmpty();
        assertThat(faults(withFacts(h100, "acs/0000:e1:01.0" + REDIRECTS)))
                .as("a root port")
                .isEmpty();
        assertThat(faults(withFacts(h100, "acs/0000:f1:11.0" + REDIRECTS, "class/dmi/id/sys_vendor=QEMU")))
                .isEmpty();
    }

    @Test
    void anIommuThatTranslates() {
        assertThat(faults(withHardware(h100, GPU + "iommu_group/type=DMA-FQ", GPU + "iommu=dmar3")))
                .containsExactly("warning acs-or-iommu b: DMA");
        assertThat(faults(withHardware(h100, GPU + "iommu_group/type=identity")))
                .isEmpty();
    }

    @Test
    void gpuDirectNeedsItsModuleOrDmaBuf() {
        Capture proprietary = withFacts(roce, "nvidia_module=NVIDIA UNIX x86_64 Kernel Module  535.129.03");

        assertThat(faults(proprietary)).containsExactly("warning gpudirect-off b: the proprietary driver");
        assertThat(faults(withFacts(proprietary, "module/nvidia_peermem/version=535.129.03")))
                .isEmpty();
        assertThat(faults(withHardware(roce, "kernel=5.4.0-200-generic")))
                .contains("warning gpudirect-off b: Linux 5.4.0-200-generic");
        assertThat(faults(withHardware(roce, "kernel=5.15.0-91-generic")))
                .noneMatch(fault -> fault.contains("gpudirect-off"));
    }

    @Test
    void onEfaOnlyUcxNeedsTheModule() {
        Capture without = withFacts(Gallery.capture("aws-p4d"), "-module/efa_nv_peermem");

        assertThat(faults(without)).containsExactly("warning peermem-missing b: none");
        assertThat(faults(withFacts(without, "transport/srd="))).containsExactly("error peermem-missing b: none");
    }

    @Test
    void fabricManagerWhereTheGpusDoNotTell() {
        String nvSwitch = "bus/pci/devices/0000:07:00.0/";
        Capture a100 = withFacts(
                h100,
                nvSwitch + "vendor=0x10de",
                nvSwitch + "device=0x1af1",
                nvSwitch + "class=0x068000",
                "gpu/0000:3b:00.0/fabric.state=[N/A]");

        assertThat(faults(withFacts(a100, "fabric_manager=failed")))
                .containsExactly("error fabric-manager-down b: a service that is failed");
        assertThat(faults(a100)).containsExactly("warning fabric-manager-down b: no such process");
        assertThat(faults(withFacts(a100, "fabric_manager=inactive", "process/812=1 0 0 nv-fabricmanage")))
                .isEmpty();
    }

    @Test
    void whatAWorkingGpuCanShowTooOnlyWarns() {
        String gpu = "gpu/0000:3b:00.0/";
        Capture completed = withFacts(h100, gpu + "fabric.state=Completed");

        assertThat(faults(withFacts(completed, gpu + "fabric.status=Not Supported")))
                .isEmpty();
        assertThat(faults(withFacts(completed, gpu + "fabric.status=Insufficient Resources")))
                .containsExactly("warning fabric-manager-down b 0000:3b:00.0: Insufficient Resources");
        assertThat(faults(withFacts(h100, "nvidia_smi_error=No devices found.")))
                .containsExactly("warning gpu-driver-broken b: No devices found.");
    }

    @Test
    void aGpuThatHasFailedToRemap() {
        assertThat(faults(withFacts(h100, "gpu/0000:3b:00.0/remapped_rows.failure=1")))
                .containsExactly("error gpu-hardware-error b 0000:3b:00.0: null");
        assertThat(faults(withFacts(
                        h100, "gpu/0000:3b:00.0/{remapped_rows.failure,ecc.errors.uncorrected.volatile.total}=0")))
                .isEmpty();
    }

    @Test
    void aSystemsCudaThatIsTooNewOnlyWarns() {
        Capture old = withHardware(
                withFacts(h100, "cuda_runtime/system/13=/usr/local/cuda/lib64/libcudart.so.13"),
                "module/nvidia/version=570.86.15");

        assertThat(faults(old)).contains("warning gpu-driver-old b: 570.86.15");
        assertThat(faults(withFacts(old, "cuda_runtime/environment/12=libcudart.so.12")))
                .noneMatch(fault -> fault.contains("gpu-driver-old"));
    }

    @Test
    void sharedMemory() {
        assertThat(faults(withFacts(h100, "shm_kib=524288"))).containsExactly("warning shm-too-small b: 512 MiB");
        assertThat(faults(withFacts(h100, "shm_kib=1048576", "shm_free_kib=12")))
                .containsExactly("warning shm-too-small b: less than 128 MiB free");
        assertThat(faults(withFacts(h100, "shm_kib=1048576"))).isEmpty();
        assertThat(faults(withFacts(Gallery.capture("omni-path"), "shm_kib=524288")))
                .isEmpty();
    }

    @Test
    void roceGids() {
        Capture without = withHardware(roce, "-" + PORT + "gids/{2,3}");
        Capture shifted = withHardware(
                without, PORT + "gids/5=0000:0000:0000:0000:0000:ffff:0a01:0202", PORT + "gid_attrs/types/5=RoCE v2");

        assertThat(faults(without)).containsExactly("error roce-gid-missing b mlx5_3: none");
        assertThat(faults(without.with(Map.of("roce_gid_index", "1")))).noneMatch(fault -> fault.startsWith("error"));
        assertThat(faults(shifted)).containsExactly("warning roce-gid-differs b mlx5_3: index 5");
        assertThat(faults(shifted.with(Map.of("roce_gid_index", "3"))))
                .containsExactly("error roce-gid-differs b mlx5_3: an empty entry");
        assertThat(faults(withHardware(shifted, "nccl/NCCL_IB_GID_INDEX=3")))
                .containsExactly("error roce-gid-differs b mlx5_3: an empty entry");
        assertThat(faults(roce.with(Map.of("roce_gid_index", "3")))).isEmpty();
    }

    @Test
    void roceHasItsAddressesMtuAndRoutesChecked() {
        assertThat(roce.examine().passed())
                .contains(
                        "fabric addresses", "the fabric's MTU", "reachability over the fabric", "routes", "RoCE GIDs");
        assertThat(faults(withHardware(roce, "class/net/rdma1/mtu=9000")))
                .containsExactly("error mtu-differs b: 1500 and 9000");
        assertThat(faults(withHardware(roce, "-class/net/rdma{0..7}/address")))
                .singleElement()
                .asString()
                .startsWith("error fabric-address-missing b");
    }

    @Test
    void aBondThatHasLostAMember() {
        Capture lost = withHardware(
                Gallery.capture("roce-bond"),
                "class/net/ens1f1/bonding_slave/mii_status=down",
                "class/net/ens1f1/speed=-1");

        assertThat(faults(lost)).containsExactly("error bond-member-down b mlx5_bond_0: ens1f1 down");
        assertThat(Gallery.hardware(lost).fabricPorts().get(0).rate()).contains(25e9);
        assertThat(Gallery.hardware(withHardware(lost, "class/net/bond0/bonding/mode=active-backup 1"))
                        .fabricPorts()
                        .get(0)
                        .rate())
                .contains(12.5e9);
    }

    @ParameterizedTest
    @CsvSource({
        "srun, pmix, mpirun (Open MPI) 5.0.3, ''",
        "srun, pmi2, mpirun (Open MPI) 5.0.3, error",
        "srun, pmi2, mpirun (Open MPI) 4.1.7, warning",
        "srun, pmi2, Intel(R) MPI Library, ''",
        "srun, none, Intel(R) MPI Library, error",
        "srun, pmix_v3, mpirun (Open MPI) 5.0.3, error",
        "mpirun, pmix_v3, mpirun (Open MPI) 5.0.3, warning"
    })
    void slurmsPmi(String launcher, String plugin, String mpi, String severity) {
        Capture job = withFacts(h100, "slurm_mpi/{none,pmi2,pmix_v5}=", "mpi_version=" + mpi)
                .with(Map.of("ansible_connection", "slurm", "mpi_launcher", launcher, "slurm_mpi", plugin));

        assertThat(faults(job).stream()
                        .filter(fault -> fault.contains("slurm-pmi-missing"))
                        .map(fault -> fault.replaceFirst(" .*", ""))
                        .collect(joining()))
                .isEqualTo(severity);
    }

    @Test
    void theCapabilityToLockMemoryCountsOnlyInTheFirstUserNamespace() {
        Capture pod = Gallery.capture("pod");

        assertThat(faults(withFacts(pod, "capabilities=00000000a80425fb"))).contains("error memlock-limit b: 64 KiB");
        assertThat(faults(withFacts(pod, "mapped_users=65536"))).contains("error memlock-limit b: 64 KiB");
    }

    @Test
    void anUnknownSizeGetsANote() {
        assertThat(h100.with(Map.of("size", "Standard_ND96_typo")).examine().findings())
                .filteredOn(finding -> finding.code().equals("size-unknown"))
                .extracting(Finding::severity)
                .containsExactly(Finding.Severity.INFO);
        assertThat(Gallery.capture("aws-p4d").examine().findings())
                .noneMatch(finding -> finding.code().equals("size-unknown"));
    }

    @Test
    void aRunningJobIsNeverToBeKilled() {
        assertThat(withFacts(h100, "process/7=1 2 99 all_reduce_perf", "process/8=1 0 0 raylet")
                        .examine()
                        .findings())
                .filteredOn(finding -> finding.severity() == Finding.Severity.WARNING)
                .hasSize(3)
                .allSatisfy(finding ->
                        assertThat(finding.fix()).contains("someone's work").doesNotContain("kill", "stop"));
    }
}
