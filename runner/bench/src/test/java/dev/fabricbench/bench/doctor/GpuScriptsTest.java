package dev.fabricbench.bench.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The scripts' reading of other programs. Their stand-ins print in the forms of NVIDIA's, pciutils' and Slurm's own. */
class GpuScriptsTest extends MadeUpCluster {
    @BeforeEach
    void addGpus() {
        useInfiniBand();
        onAll(node -> withGpu(node, 1)
                .file("sys/module/nvidia_peermem/version", "535.129.03")
                .file("sys/module/nvidia/version", "535.129.03"));
    }

    @Test
    void readsNvidiaSmiAndTheKernelsLog() {
        a.program("bin/nvidia-smi", """
        case $1 in
            *ecc.errors*) printf '00000000:2B:00.0, P0, 2\\n00000000:3C:00.0, P0, [N/A]\\n' ;;
            *fabric.state*) printf '00000000:2B:00.0, In Progress, N/A\\n00000000:3C:00.0, Completed, Success\\n' ;;
            *remapped*) printf '00000000:2B:00.0, No, No\\n00000000:3C:00.0, Yes, No\\n' ;;
        esac""");
        b.program("bin/nvidia-smi", "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18");
        c.program("bin/dmesg", """
        echo '[ 8.1] NVRM: Xid (PCI:0000:2b:00): 31, pid=412, name=python, Ch 00000008, MMU Fault'
        echo '[ 9.2] NVRM: Xid (PCI:0000:2b:00): 145, RLW_REMAP Nonfatal XC0 i0 Link 00'
        echo '[ 9.7] NVRM: Xid (PCI:0000:3c:00): 79, pid=412, name=python, GPU has fallen off the bus.'
        echo '[ 9.9] NVRM: Xid (PCI:0000:4d:00): 74, NVLink: fatal error detected on link 3'""");

        assertThat(faults())
                .containsExactlyInAnyOrder(
                        "error gpu-hardware-error a 0000:2b:00.0: 2",
                        "error fabric-manager-down a 0000:2b:00.0: In Progress",
                        "warning gpu-hardware-error a 0000:3c:00.0: null",
                        "error gpu-driver-broken b: Failed to initialize NVML: Driver/library version mismatch",
                        "error gpu-hardware-error c 0000:3c:00: Xid 79",
                        "warning gpu-hardware-error c 0000:4d:00: Xid 74");
    }

    @Test
    void readsLspciTheCudaRuntimeAndDf() {
        a.program("bin/lspci", """
        printf '0000:16:01.0 PCI bridge: Example PCIe Gen 5 Switch\\n'
        printf '\\tCapabilities: [f24 v1] Access Control Services\\n'
        printf '\\t\\tACSCap:\\tSrcValid+ TransBlk+ ReqRedir+ CmpltRedir+ UpstreamFwd+\\n'
        printf '\\t\\tACSCtl:\\tSrcValid+ TransBlk- ReqRedir+ CmpltRedir+ UpstreamFwd+\\n'""");
        b.file("cuda/libcudart.so.13", "")
                .withEnvironment("LD_LIBRARY_PATH", "/nowhere:" + b.root().resolve("cuda"));
        c.file("cuda/libcudart.so.13", "")
                .file("cuda/libcuda.so.580.65.06", "")
                .withEnvironment("LD_LIBRARY_PATH", c.root().resolve("cuda").toString())
                .program("bin/df", "echo Filesystem; echo shm 65536 0 65536 0% /dev/shm");

        assertThat(faults())
                .containsExactlyInAnyOrder(
                        "warning acs-or-iommu a: redirection",
                        "error gpu-driver-old b: 535.129.03",
                        "warning shm-too-small c: 64 MiB");
    }

    @Test
    void readsSlurmsListOfPlugInsInBothItsForms() {
        onAll(node -> node.withVariable("ansible_connection", "slurm").withVariable("mpi_launcher", "srun"));
        a.program(
                "bin/srun",
                "printf 'MPI plugin types are...\\n\\tnone\\n\\tpmix\\nspecific pmix plugin versions available: pmix_v4\\n'");
        b.program("bin/srun", "printf 'srun: %s\\n' 'MPI types are...' none pmi2 pmix_v3 >&2");
        c.program("bin/srun", "printf 'MPI plugin types are...\\n\\tnone\\n\\tcray_shasta\\n\\tpmi2\\n'");

        assertThat(faults()).containsExactly("error slurm-pmi-missing c: none, pmi2");
    }
}
