package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands for hardware that the lab does not have. */
class CommandsTest extends PlannedSteps {
    private static final String INTEL_MPI = "echo 'Intel(R) MPI Library for Linux* OS, Version 2021.17'";

    @Test
    void openMpiOnAzureNamesEachNodesOwnAdapter() {
        a.withFrontEnd("mlx5_0").withInfiniBand("mlx5_1", "ib0");
        b.withFrontEnd("mlx5_1").withInfiniBand("mlx5_0", "ib0");
        install("usr/mpi/gcc/openmpi-4.1.7rc1", OPEN_MPI, "tests/imb/IMB-MPI1");
        String ranks = "-x FABRICBENCH_LAUNCH env OMPI_MCA_btl=vader,self OMPI_MCA_osc=ucx,sm OMPI_MCA_pml=ucx"
                + " OMPI_MCA_pml_ucx_devices=any OMPI_MCA_pml_ucx_tls=any UCX_LOG_LEVEL=info UCX_NET_DEVICES=%s"
                + " /usr/mpi/gcc/openmpi-4.1.7rc1/tests/imb/IMB-MPI1 allreduce -npmin 16";

        assertThat(commands("imb", "allreduce", "rdma", 8))
                .isEqualTo("a$ env /usr/mpi/gcc/openmpi-4.1.7rc1/bin/mpirun --allow-run-as-root --bind-to core"
                        + " --mca oob_tcp_if_include eth0"
                        + " --host a:8 -n 8 " + ranks.formatted("mlx5_1:1")
                        + " : --host b:8 -n 8 " + ranks.formatted("mlx5_0:1"));
    }

    @Test
    void aTcpArmTurnsOffWhatWouldUseRdma() {
        onBoth(node -> node.withInfiniBand("mlx5_ib0", "ib0"));
        install("opt/hpcx-v2.18/ompi", OPEN_MPI, "tests/imb/IMB-MPI1");

        assertThat(commands("imb", "allreduce", "fabric-tcp", 36))
                .contains("--bind-to none", "--host b:36 -n 36", "OPAL_PREFIX=/opt/hpcx-v2.18/ompi")
                .contains("OMPI_MCA_pml=ob1", "OMPI_MCA_btl_tcp_if_include=ib0", "OMPI_MCA_coll_hcoll_enable=0");
    }

    @Test
    void intelMpiOnInfiniBandRunsOverUcx() {
        onBoth(node -> node.withInfiniBand("mlx5_ib0", "ib0"));
        install("opt/intel/oneapi/mpi/latest", INTEL_MPI, "bin/IMB-MPI1");

        assertThat(commands("imb", "pingpong", "rdma", 1))
                .contains(
                        "I_MPI_ROOT=/opt/intel/oneapi/mpi/latest",
                        "-genv I_MPI_PIN 1 -iface eth0 -host a -n 1 ",
                        " : -host b -n 1 ")
                .contains(" FI_PROVIDER=mlx", "I_MPI_OFI_PROVIDER=mlx", "UCX_NET_DEVICES=mlx5_ib0:1");
    }

    @Test
    void intelMpiIsToldOfBuffersInGpuMemory() {
        install("opt/intel/oneapi/mpi/latest", INTEL_MPI, "bin/osu_bw");

        assertThat(commands("osu", "osu_bw D D", "tcp", 1)).contains("I_MPI_OFFLOAD=1");
        assertThat(commands("osu", "osu_bw", "tcp", 1)).doesNotContain("I_MPI_OFFLOAD");
    }

    @Test
    void imbOnEfaRunsThroughLibfabricAndNeverUnderCondasMpi() {
        onBoth(node -> node.withEfa("rdmap0s6")
                .program("opt/amazon/openmpi/bin/mpirun", OPEN_MPI)
                .program("opt/fabricbench/imb/IMB-MPI1", "")
                .program("home/miniforge3/envs/ucx/bin/mpirun", OPEN_MPI)
                .withVariable("conda_env", "ucx"));

        assertThat(commands("imb", "pingpong", "rdma", 1))
                .contains(
                        " /opt/amazon/openmpi/bin/mpirun ",
                        "FI_EFA_IFACE=rdmap0s6 FI_PROVIDER=efa",
                        "OMPI_MCA_mtl=ofi",
                        "OMPI_MCA_pml=cm");
    }

    @Test
    void ucxOnEfaKeepsTcpForConnecting() {
        onBoth(node -> node.withEfa("rdmap40s0").program("home/miniforge3/envs/cudf-polars/bin/ucx_perftest", ""));
        String run = "$ env CONDA_PREFIX=/home/miniforge3/envs/cudf-polars UCX_CUDA_IPC_ENABLE_MNNVL=n"
                + " UCX_LOG_LEVEL=info UCX_NET_DEVICES=rdmap40s0:1,eth0"
                + " UCX_PROTO_INFO=y /home/miniforge3/envs/cudf-polars/bin/ucx_perftest -m cuda -t tag_bw -p 13337";

        assertThat(commands("ucx_perftest", "-m cuda -t tag_bw", "srd", 1))
                .isEqualTo("a$ efa-peermem.sh check /sys\nb$ efa-peermem.sh check /sys\nb" + run + "\na" + run + " b");
        assertThat(commands("ucx_perftest", "-m cuda -t tag_bw", "tcp-tuned", 1))
                .contains("UCX_TLS=tcp,cuda_copy,cuda_ipc,sm,self", "UCX_TCP_SNDBUF=4M", "UCX_TCP_TX_SEG_SIZE=256K");
    }

    @Test
    void ucxSpreadsGpuMemoryOverAllOfAGpusEfas() {
        onBoth(node -> node.withEfa("rdmap1s0").withEfa("rdmap2s0").program("bin/ucx_perftest", ""));
        assertThat(commands("ucx_perftest", "-m cuda -t tag_bw", "rdma", 1)).doesNotContain("RNDV_RAILS");

        onBoth(node -> node.withEfa("rdmap3s0").withEfa("rdmap4s0"));
        assertThat(commands("ucx_perftest", "-m cuda -t tag_bw", "rdma", 1)).contains("UCX_MAX_RNDV_RAILS=4");
    }

    @Test
    void aSitesListOfInterfacesToExcludeIsReplacedAndNotContradicted() {
        install("opt/amazon/openmpi", OPEN_MPI, "bin/IMB-MPI1");
        onBoth(node -> node.withInfiniBand("mlx5_0", "ib0")
                .withVariable("mpi_home", node.root() + "/opt/amazon/openmpi")
                .file("home/.openmpi/mca-params.conf", "# oob_tcp_if_exclude = lo\n btl_tcp_if_exclude = lo,docker0"));
        assertThat(commands("imb", "pingpong", "fabric-tcp", 1))
                .contains("OMPI_MCA_btl_tcp_if_exclude=lo,eth0", "oob_tcp_if_include")
                .doesNotContain("btl_tcp_if_include");

        onBoth(node -> node.file("opt/amazon/openmpi/etc/openmpi-mca-params.conf", "oob_tcp_if_exclude=lo"));
        assertThat(commands("imb", "pingpong", "fabric-tcp", 1)).doesNotContain("if_include");
    }

    @Test
    void ucxOnSoftRoceSkipsTheCheckThatHangsIt() {
        onBoth(node -> node.withSoftRoce("eth0").program("bin/ucx_perftest", ""));

        assertThat(commands("ucx_perftest", "-t tag_bw", "rdma", 1))
                .contains("UCX_NET_DEVICES=rxe0:1 UCX_UD_VERBS_ETH_DGID_CHECK=n");
    }

    @Test
    void perftestRunsOnEachNodesFirstFabricPortAndOnNoOtherPath() {
        a.withFrontEnd("mlx5_0").withInfiniBand("mlx5_1", "ib0").withInfiniBand("mlx5_2", "ib1");
        b.withInfiniBand("mlx5_0", "ib0").withInfiniBand("mlx5_1", "ib1");
        onBoth(node -> node.program("bin/ib_read_bw", "echo 'Version: 6.06'; exit 1"));

        assertThat(commands("perftest", "ib_read_bw -a", "rdma", 1).lines())
                .containsExactly(
                        "b$ /bin/ib_read_bw -q 4 -F -a -d mlx5_0 -i 1",
                        "a$ /bin/ib_read_bw -q 4 -F -a -d mlx5_1 -i 1 b");
        Benchmark byDefault = prepare("perftest", "ib_read_bw", "", 1);
        assertThat(byDefault.step().linkRates()).containsOnly(entry("rdma", 50e9));
        assertThat(byDefault.cluster().describe().get(0).versions()).containsEntry("perftest", "6.06");
        assertThatThrownBy(() -> commands("perftest", "ib_read_bw", "tcp", 1))
                .hasMessageContaining("perftest does not run over TCP");
    }

    @Test
    void perftestOnRoceTakesEachNodesGidAndClassUnlessItsArgumentsHaveThem() {
        onBoth(node -> node.withRoce("mlx5_0", "rdma0")
                .withVariable("roce_traffic_class", 106)
                .program("bin/ib_write_lat", ""));
        a.withVariable("roce_gid_index", 3);
        b.withVariable("roce_gid_index", 5);

        assertThat(commands("perftest", "ib_write_lat", "rdma", 1).lines())
                .containsExactly(
                        "b$ /bin/ib_write_lat -F -d mlx5_0 -i 1 -x 5 --tclass=106",
                        "a$ /bin/ib_write_lat -F -d mlx5_0 -i 1 -x 3 --tclass=106 b");
        assertThat(commands("perftest", "ib_write_lat -x 1 --tclass=41", "rdma", 1))
                .doesNotContain("-x 3", "-x 5", "106");
    }

    @Test
    void perftestOnEfaUsesSrdUnlessToldOtherwise() {
        onBoth(node -> node.withEfa("rdmap0s6").program("opt/fabricbench/perftest/bin/ib_send_bw", ""));

        assertThat(commands("perftest", "ib_send_bw", "rdma", 1)).contains(" -c SRD -x 0 ");
        assertThat(commands("perftest", "ib_send_bw --connection=UD", "rdma", 1))
                .doesNotContain("SRD");
    }

    @Test
    void iperf3LeavesRdmaOutAndBindsToThePathsAddress() {
        onBoth(node -> node.withInfiniBand("mlx5_ib0", "ib0").program("bin/iperf3", ""));
        b.withInterface("ib0", "172.20.0.11").file("sys/class/net/ib0/type", "32");

        assertThat(prepare("iperf3", "", "", 1).commands()).containsOnlyKeys("fabric-tcp", "tcp");
        assertThat(commands("iperf3", "-P 4 --port 6000", "fabric-tcp", 1).lines())
                .containsExactly(
                        "b$ /bin/iperf3 -s -1 -B 172.20.0.11 -p 6000",
                        "a$ /bin/iperf3 -c 172.20.0.11 -B 172.20.0.10 -J -P 4 --port 6000");
    }

    @Test
    void ncclTestsOnEfaGetsThePlugInAndIsNotBoundToACore() {
        install("opt/amazon/openmpi", OPEN_MPI, "../../nccl-tests/build/all_reduce_perf");
        onBoth(node -> node.withEfa("rdmap0s6").file("opt/amazon/ofi-nccl/lib/libnccl-net.so", ""));
        Stream.of("1", "2").forEach(gpu -> a.file("sys/bus/pci/drivers/nvidia/" + gpu + "/class", "0x030200"));

        assertThat(commands("nccl-tests", "all_reduce_perf -e 1G", "rdma", 2))
                .contains("--bind-to none", "FI_PROVIDER=efa", "OMPI_MCA_pml=ob1", "NCCL_MNNVL_ENABLE=0")
                .doesNotContain("efa-peermem.sh")
                .endsWith(" /opt/nccl-tests/build/all_reduce_perf -e 1G");
        assertThat(prepare("nccl-tests", "all_reduce_perf", "rdma", 2)
                        .commands()
                        .get("rdma"))
                .last(STRING)
                .contains("/opt/amazon/ofi-nccl/lib");
        assertThatThrownBy(() -> commands("nccl-tests", "all_reduce_perf -g2", "rdma", 2))
                .hasMessageContaining("takes 4 GPUs a node, and a has 2");
    }

    @Test
    void osuIsFoundFromTheTopOfItsInstallationOrUnderAPrefix() {
        String program = "libexec/osu-micro-benchmarks/mpi/pt2pt/osu_bw";
        install("opt/amazon/openmpi", OPEN_MPI, "../../osu/" + program);
        onBoth(node -> node.withVariable("osu_path", node.root() + "/opt/osu/")
                .withVariable("mpi_home", node.root() + "/opt/amazon/openmpi")
                .program("bin/apptainer", "shift 2; exec \"$@\""));

        assertThat(commands("osu", "osu_bw D D", "tcp", 1)).endsWith(" /opt/osu/" + program + " -m 4194304 D D");

        onBoth(node -> node.withVariable("osu_command_prefix", "apptainer exec 'my image.sif'"));
        assertThatThrownBy(() -> commands("osu", "osu_bw", "tcp", 1))
                .hasMessageContaining("/opt/osu/osu_bw under apptainer exec 'my image.sif'");

        onBoth(node -> node.program("opt/osu/osu_bw", ""));
        assertThat(commands("osu", "osu_bw", "tcp", 1))
                .contains(" /bin/apptainer exec 'my image.sif' /opt/osu/osu_bw ");

        b.withVariable("osu_command_prefix", "singularty exec image.sif");
        assertThatThrownBy(() -> commands("osu", "osu_bw", "tcp", 1))
                .hasMessageContaining("b: found no singularty, with which osu_command_prefix begins");
    }

    @Test
    void anEnvironmentModuleIsLoadedInALoginShellThatGreets() {
        onBoth(node -> node.program("opt/mpi/bin/mpirun", OPEN_MPI)
                .program("opt/mpi/bin/IMB-MPI1", "")
                .withVariable("mpi_module", "mpi/hpcx")
                .file(
                        "home/.bash_profile",
                        "echo Welcome; module() { echo mpi/hpcx; PATH=" + node.root() + "/opt/mpi/bin:$PATH; }"));

        assertThat(commands("imb", "pingpong", "tcp", 1)).contains(" /opt/mpi/bin/mpirun ", " /opt/mpi/bin/IMB-MPI1 ");
    }

    @Test
    void saysWhichOfMpiAndImbIsMissingOnWhichNode() {
        a.program("opt/mpi/bin/mpirun", OPEN_MPI);
        onBoth(node -> node.withVariable("mpi_home", node.root().resolve("opt/mpi")));

        assertThatThrownBy(() -> commands("imb", "pingpong", "tcp", 1))
                .hasMessageContainingAll("a: found no IMB-MPI1", "Set imb_path", "b: found no mpirun with mpi_home=");
    }

    @Test
    void refusesAnMpiThatItCannotPin() {
        install("opt/amazon/openmpi", "echo 'HYDRA build details:'", "bin/IMB-MPI1");

        assertThatThrownBy(() -> commands("imb", "pingpong", "tcp", 1))
                .hasMessageContaining("is neither Open MPI nor Intel MPI");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            imb          | -msglog 2:4 pingpog     | unknown IMB benchmark 'pingpog'. Did you mean 'PingPong'?
            imb          | -include bcast,alreduce | Did you mean 'Allreduce'?
            ucx_perftest | -t tag_bww              | Did you mean 'tag_bw'?
            ucx_perftest | -s 8                    | name a test
            ucx_perftest | -t tag_bw -s 1M         | without a unit
            ucx_perftest | -t put_bw -d eth0       | put_bw does not follow the path
            ucx_perftest | -t tag_bw -l            | loopback
            """)
    void refusesArgumentsThatWouldMeasureSomethingElse(String tool, String arguments, String message) {
        install("opt/amazon/openmpi", OPEN_MPI, "bin/IMB-MPI1");
        onBoth(node -> node.program("bin/ucx_perftest", ""));

        assertThatThrownBy(() -> commands(tool, arguments, "tcp", 1)).hasMessageContaining(message);
    }

    @Test
    void warnsWhenOneNodeWithoutAnAdapterTakesRdmaOutOfTheDefault() {
        a.withInfiniBand("mlx5_ib0", "ib0");
        onBoth(node -> node.program("bin/ucx_perftest", ""));

        assertThat(prepare("ucx_perftest", "-t tag_bw", "", 1).clearForLaunch(new Cancellation()))
                .extracting(Finding::code, Finding::hosts)
                .containsExactly(tuple("rdma-left-out", List.of("b")));
        assertThat(prepare("ucx_perftest", "-t tag_bw", "tcp", 1).clearForLaunch(new Cancellation()))
                .isEmpty();
    }
}
