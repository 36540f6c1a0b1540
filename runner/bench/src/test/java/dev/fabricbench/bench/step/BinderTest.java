package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The binder on a made-up machine: two NUMA nodes of four cores with two threads each. GPU 0 is on node 1, and GPUs 1
 * and 2 are on node 0, so a guess from the rank would be wrong for each.
 */
class BinderTest extends TwoFakeNodes {
    @BeforeEach
    void buildTheMachine() {
        a.program("bin/nvidia-smi", "printf '%s, GPU-%s, 00000000:%s:00.0\\n' 0 x 2B 1 y 3C 2 z 4D")
                .program("bin/numactl", "echo \"$CUDA_VISIBLE_DEVICES $*\"")
                .program("bin/taskset", "echo \"${CGROUP:-$2}\"")
                .file("sys/bus/pci/devices/0000:2b:00.0/numa_node", "1")
                .file("sys/bus/pci/devices/0000:3c:00.0/numa_node", "0")
                .file("sys/bus/pci/devices/0000:4d:00.0/numa_node", "0")
                .file("sys/devices/system/cpu/online", "0-15")
                .file("sys/devices/system/node/node0/cpulist", "0-3,8-11")
                .file("sys/devices/system/node/node1/cpulist", "4-7,12-15");
        for (int cpu = 0; cpu < 16; cpu++) {
            a.file(
                    "sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list",
                    cpu % 8 + "," + (cpu % 8 + 8));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OMPI_COMM_WORLD_LOCAL_RANK=0                     | 0 | 4,5,6,7,12,13,14,15 | 1
            MPI_LOCALRANKID=1                                | 1 | 0,1,8,9             | 0
            SLURM_LOCALID=2                                  | 2 | 2,3,10,11           | 0
            SLURM_LOCALID=0 MPI_LOCALRANKID=2                | 2 | 2,3,10,11           | 0
            SLURM_LOCALID=0 CUDA_VISIBLE_DEVICES=2,0         | 2 | 0,1,2,3,8,9,10,11   | 0
            SLURM_LOCALID=1 CUDA_VISIBLE_DEVICES=GPU-z,GPU-x | GPU-x | 4,5,6,7,12,13,14,15 | 1
            SLURM_LOCALID=2 CGROUP=0-1                       | 2 | 1                   | 0
            """)
    void givesARankItsGpuAndAShareOfThatGpusNode(String variables, String gpu, String cpus, int node) {
        assertThat(bind(variables).assertSuccess().stdout().strip())
                .isEqualTo("%s --all --physcpubind=%s --membind=%d -- program a b", gpu, cpus, node);
    }

    /** The step carries its own script, and the playbook's template is for installing the same one on a node. */
    @Test
    void theTemplateIsTheStepsScriptWithANoteOfWhoWroteIt() throws IOException {
        Path own = Project.ROOT.resolve("runner/bench/src/main/resources/dev/fabricbench/bench/tool/shuffle/binder.sh");

        assertThat(Files.readString(Project.ROOT.resolve("templates/binder.sh.j2"))
                        .replace("# {{ ansible_managed }}\n", ""))
                .isEqualTo(Files.readString(own));
    }

    @Test
    void sharesAllCoresWhereTheFirmwareNamesNoNode() {
        a.program("bin/nvidia-smi", "printf '%s, GPU-%s, 00000000:%s:00.0\\n' 0 x 5E 1 y 6F")
                .file("sys/bus/pci/devices/0000:6f:00.0/numa_node", "-1");

        assertThat(bind("MPI_LOCALRANKID=1").assertSuccess().stdout())
                .startsWith("1 --all --physcpubind=4,5,6,7,12,13,14,15 --localalloc ");
    }

    @Test
    void refusesToShareAGpuOrToGuessARank() {
        assertThat(bind("MPI_LOCALRANKID=3").assertExit(1).stderr()).contains("rank 3 has no GPU, as the node has 3");
        assertThat(bind("RANK=0").assertExit(1).stderr()).contains("there is no local rank");
    }

    private Exec.Result bind(String variables) {
        return Exec.of("env", "-i", "PATH=" + a.root().resolve("bin") + ":/usr/bin:/bin")
                .arguments("FABRIC_SYSFS=" + a.root().resolve("sys"))
                .arguments((Object[]) variables.split(" "))
                .arguments("sh", Project.ROOT.resolve("templates/binder.sh.j2"), "program", "a b")
                .run();
    }
}
