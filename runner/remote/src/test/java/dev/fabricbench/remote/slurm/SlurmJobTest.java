package dev.fabricbench.remote.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.HostVariables;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmJobTest {
    /** Made by hand, after what Slurm 22.05 prints in the lab. */
    private static final String UNEVEN_JOB = """
            JobId=7 JobName=TimeLimit=00:00:01
               JobState=RUNNING Reason=None Dependency=(null)
               RunTime=01:00:30 TimeLimit=2-00:00:00 TimeMin=N/A
               NumNodes=3 NumCPUs=21 NumTasks=3 CPUs/Task=1 ReqB:S:C:T=0:0:*:*
               JOB_GRES=gpu:a100:7
                 Nodes=b,a CPU_IDs=0-3,8-11 Mem=0 GRES=gpu:a100:2(IDX:0,2),gpu:t4:1(IDX:3),nic:1(IDX:0),bandwidth(CNT:4G)
                 Nodes=c CPU_IDs=0-3,9 Mem=0 GRES=gpu:1(IDX:0)
                 Nodes=d CPU_IDs=5 Mem=0 GRES=
            """;

    private final Map<String, NodeAllocation> shares =
            new JobRecord(UNEVEN_JOB).shares(list -> List.of(list.split(",", -1)));

    @Test
    void readsWhatTheJobHasOfEachNode() {
        assertThat(shares)
                .containsExactly(
                        Map.entry("b", new NodeAllocation(0, Optional.of(8), Map.of("gpu", 3, "nic", 1))),
                        Map.entry("a", new NodeAllocation(1, Optional.of(8), Map.of("gpu", 3, "nic", 1))),
                        Map.entry("c", new NodeAllocation(2, Optional.of(5), Map.of("gpu", 1))),
                        Map.entry("d", new NodeAllocation(3, Optional.of(1), Map.of())));
    }

    @Test
    void tellsATaskOfAnArrayFromTheOthers() {
        String sibling = UNEVEN_JOB.replace("JobId=7 ", "JobId=71 ").replace("Nodes=d", "Nodes=e");

        JobRecord record = JobRecord.of("7", sibling + "\n" + UNEVEN_JOB + "\n" + sibling);

        assertThat(record.shares(List::of)).containsKey("d").doesNotContainKey("e");
    }

    @Test
    void aShareSurvivesTheInventory() {
        assertThat(shares.values())
                .allSatisfy(share -> assertThat(NodeAllocation.of(variables(share.variables())))
                        .contains(share));
    }

    @Test
    void aStepAsksForWhatAllItsNodesHave() {
        assertThat(shares.get("a").gres()).contains("gpu:3,nic:1");
        assertThat(shares.get("a").commonWith(shares.get("c")).gres()).contains("gpu:1");
        assertThat(shares.get("a").commonWith(shares.get("d")).gres()).isEmpty();
    }

    @Test
    void readsTheTimeThatIsLeft() {
        assertThat(new JobRecord(UNEVEN_JOB).time())
                .contains(new SlurmJob.Time(Duration.ofDays(2), Duration.parse("PT46H59M30S")));
        assertThat(new JobRecord(UNEVEN_JOB.replace("2-00:00:00", "UNLIMITED")).time())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'', HOME, SLURM_JOB_ID is not set. Submit a script with sbatch",
        "--help, HOME, not a job's number",
        "7, SLURM_HET_SIZE, heterogeneous",
        "7, SLURM_STEP_NUM_TASKS, 2 copies of the runner"
    })
    void refusesAnythingButOneRunnerInOneJob(String id, String variable, String message) {
        assertThatThrownBy(() -> SlurmJob.in(Map.of(SlurmJob.ID, id, variable, "2"), new Cancellation()))
                .hasMessageContaining(message);
    }

    @Test
    void aHostIsOneNodeOfAJob() {
        assertThatThrownBy(() -> SlurmEndpoint.of("a", variables(Map.of("slurm_index", 0)), Optional.empty()))
                .hasMessageContaining("Start the runner with sbatch or salloc");
        assertThatThrownBy(() -> SlurmEndpoint.of("a", variables(Map.of()), Optional.of("7")))
                .hasMessageContaining("takes --slurm in place of an inventory");
        assertThatThrownBy(() -> SlurmEndpoint.of("a", variables(Map.of("ansible_host", "n[1-2]")), Optional.of("7")))
                .hasMessageContaining("not the name of one Slurm node");
        assertThatThrownBy(() -> SlurmEndpoint.of(
                        "a", variables(Map.of("slurm_index", 0, "slurm_gres", "gpu")), Optional.of("7")))
                .hasMessageContaining("slurm_gres must be names with counts");
    }

    private static HostVariables variables(Map<String, Object> values) {
        return name -> Optional.ofNullable(values.get(name)).map(Object::toString);
    }
}
