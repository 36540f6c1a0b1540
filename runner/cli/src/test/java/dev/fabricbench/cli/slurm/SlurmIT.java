package dev.fabricbench.cli.slurm;

import static dev.fabricbench.cli.slurm.SlurmLab.patiently;
import static dev.fabricbench.cli.slurm.SlurmLab.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sbatch example under real Slurm. */
class SlurmIT {
    static final String SHORT_PINGPONG = "tool: imb, args: pingpong -msglog 22:22 -iter 5, paths: [fabric-tcp]";

    private static SlurmLab slurm;

    @TempDir
    Path folder;

    static String intelMpi() {
        return " -e target=lab -e mpi_home="
                + quote(Programs.conda("impi", "mpirun").getParent().getParent());
    }

    @BeforeAll
    static void startSlurm() {
        slurm = SlurmLab.start(2);
    }

    @AfterEach
    void nothingIsLeft() {
        slurm.assertIdle();
    }

    @AfterAll
    static void takeDown() {
        if (slurm != null) {
            slurm.close();
        }
    }

    @Test
    void aBundledPlaybookProvesBothPathsAndLeavesSshAlone() throws IOException {
        String sshFiles = "find .ssh -printf '%p %C@\\n'";
        String before = slurm.output(sshFiles);

        BatchJob job = slurm.submit("", "imb -t setup,bandwidth -e launches=1 -e cluster_ssh=true" + intelMpi());

        assertThat(job.assertExit(0).stored(folder).launches()).hasSize(2).allSatisfy(launch -> {
            assertThat(launch.evidence().proof()).isEqualTo(Proof.PROVEN);
            assertThat(launch.command()).contains("-bootstrap slurm");
        });
        assertThat(slurm.output(sshFiles)).isEqualTo(before);
    }

    @Test
    @Tag("full")
    void aCustomProgramRunsUnderMpirunAndSrun() throws IOException {
        Programs.onPath("NPopenmpi");
        String playbook = slurm.write("own.yaml", """
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - name: NetPIPE by {{ item }}
                      loop: [mpirun, srun]
                      vars: {mpi_launcher: "{{ item }}"}
                      fabricbench.benchmark:
                        tool: custom
                        args: NPopenmpi -l 1048576 -u 1048576 -p 0 -n 5 -o np.out
                        chdir: /tmp
                        figures: {metric: bandwidth, file: np.out, pattern: '^ *1048576 +(\\S+)', unit: Mib/s}
                        paths: fabric-tcp
                        launches: 1
                """);

        BatchJob job = slurm.submit("", playbook + " -e target=lab -e mpi_home=/usr");

        assertThat(job.assertExit(0).stored(folder).measurements())
                .filteredOn(measurement -> measurement.metric().equals(Metric.BANDWIDTH))
                .extracting(Measurement::step, Measurement::proof)
                .containsExactly(tuple("NetPIPE by mpirun", Proof.PROVEN), tuple("NetPIPE by srun", Proof.PROVEN));
    }

    @Test
    void watchLooksIntoARunningJobAndLeavesItRunning() {
        Programs.onPath("iperf3");
        slurm.script("talk", """
                [ "$SLURM_PROCID" = 0 ] || exec iperf3 -s
                until iperf3 -c node2 -b 50M -t 600 --forceflush; do sleep 0.2; done
                """);
        BatchJob job = new BatchJob(
                slurm,
                slurm.output(
                        "sbatch --parsable --nodes=2 --exclusive -o fabricbench-%j.out --wrap 'srun --ntasks-per-node=1 ./talk'"));
        try {
            job.awaitLog("bits/sec");

            String seen = slurm.withJava(
                    "java -jar runner.jar watch --duration 2s --job " + job.id() + " 2>&1; echo exit $?");

            assertThat(seen).contains("fabric-idle", "exit 10");
            assertThat(slurm.output("squeue --noheader --format=%T")).isEqualTo("RUNNING");
        } finally {
            slurm.output("scancel " + job.id());
        }
    }

    @Test
    void theBinderGivesEachTaskOfSrunOneOfTheJobsGpus() {
        Programs.onPath("numactl");
        slurm.install(Project.ROOT.resolve("templates/binder.sh.j2"));
        slurm.script("nvidia-smi", "printf '%s, GPU-%s, 00000000:F%s:00.0\\n' 0 a 0 1 b 1");

        String ranks = slurm.output("PATH=$HOME:$PATH srun --label --nodes=2 --ntasks-per-node=2 --gres=gpu:2"
                + " ./binder.sh.j2 printenv CUDA_VISIBLE_DEVICES 2>/dev/null");

        assertThat(ranks.lines()).containsExactlyInAnyOrder("0: 0", "1: 1", "2: 0", "3: 1");
    }

    @Test
    void tasksAndRanksHaveTheJobsCpusAndGpusWhateverItsShape() throws IOException {
        String variables = openMpi();
        slurm.install(Project.ROOT.resolve("playbooks/tasks/count-gpus.yaml"));
        slurm.script("nvidia-smi", "printf 'GPU %s\\n' 0 1 2 3");
        String playbook = slurm.write("shape.yaml", """
                - hosts: nodes
                  gather_facts: false
                  environment: {TEST_TOKEN: s3cret}
                  tasks:
                    - shell: echo "$(id -un) $(uname -n) $CUDA_VISIBLE_DEVICES ${SLURM_NTASKS-unset}"
                      register: seen
                    - assert:
                        that:
                          - seen.stdout == 'guest ' ~ inventory_hostname ~ ' 0,1 unset'
                          - ansible_connection == 'slurm' and slurm_cpus == 4 and slurm_gres == 'gpu:2'
                    - import_tasks: count-gpus.yaml
                      environment: {PATH: "/home/guest:/usr/bin:/bin"}
                    - assert: {that: fewest_gpus | int == 2}
                    - fabricbench.benchmark: {tool: imb, args: pingpong, paths: [tcp], launches: 1}
                    - fabricbench.benchmark: {tool: imb, args: pingpong, paths: [fabric-tcp], launches: 1}
                      vars: {mpi_launcher: srun}
                """);

        BatchJob job = slurm.submit("--gpus=4 --ntasks-per-node=2 --cpus-per-task=2", playbook + variables);

        assertThat(job.assertExit(0).stored(folder).launches()).hasSize(2).allSatisfy(launch -> {
            assertThat(launch.evidence().proof()).isEqualTo(Proof.PROVEN);
            assertThat(job.read(launch.raw()))
                    .contains("node1 has GPUs 0,1", "node2 has GPUs 0,1", "rank 1 has the token")
                    .contains("step: Nodes=1 CPUs=4")
                    .doesNotContainPattern("step: Nodes=(1 CPUs=[^4]|2 CPUs=[^8])")
                    .doesNotContain("s3cret");
        });
    }

    @Test
    void doctorExaminesTheJobsNodesWithoutLoggingIn() {
        slurm.write("hostlist.txt", "another-cluster\n");
        slurm.output("touch -a -d @0 .ssh");

        BatchJob job = slurm.submit("", "doctor" + intelMpi());

        assertThat(job.assertExit(0).log())
                .contains("Passed: name resolution", "node1, node2: Not checked, because Slurm starts the ranks")
                .doesNotContain("hostlist-wrong");
        assertThat(slurm.output("stat -c %X .ssh"))
                .as("when .ssh was last listed")
                .isEqualTo("0");
    }

    @Test
    void scancelLeavesWholeResultsAndNoRank() throws IOException {
        BatchJob job = slurm.submit("", shortThenLong());

        cancelInTheSecondStep(job);

        job.assertExit(143);
    }

    @Test
    @Tag("full")
    void scancelBlamesNoNodeUnderSallocWhichPassesNoSignalOn() throws IOException {
        cancelInTheSecondStep(slurm.allocate("--nodes=2", shortThenLong()));
    }

    private static String shortThenLong() {
        return slurm.write("two.yaml", """
                - hosts: nodes
                  gather_facts: false
                  tasks:
                    - fabricbench.benchmark: {%s, launches: 1}
                    - name: Long
                      fabricbench.benchmark: {tool: imb, args: pingpong -msglog 8:8 -iter 100000000 -time 600, paths: [tcp]}
                """.formatted(SHORT_PINGPONG)) + intelMpi();
    }

    private void cancelInTheSecondStep(BatchJob job) throws IOException {
        awaitTheLongLaunch(job);

        slurm.output("scancel " + job.id());

        assertStoppedCleanly(job);
    }

    private static void awaitTheLongLaunch(BatchJob job) {
        job.awaitLog("Long: 10 launches");
        patiently().until(() -> slurm.lab().run("node2", "ps -C IMB-MPI1").exit() == 0);
    }

    private void assertStoppedCleanly(BatchJob job) throws IOException {
        slurm.assertIdle();
        Run run = job.stored(folder);
        assertThat(run.complete()).isFalse();
        assertThat(run.measurements()).isNotEmpty();
        assertThat(run.launches())
                .extracting(launch -> launch.ending().outcome())
                .containsExactly(Launch.Outcome.SUCCEEDED, Launch.Outcome.INTERRUPTED);
        assertThat(run.findings()).extracting(Finding::code).doesNotContain("node-lost");
        assertThat(job.log()).doesNotContain("UNREACHABLE");
    }

    /** Limits are whole minutes, so scontrol is made to show a job with two seconds to spare, until it has none. */
    @Test
    @Tag("full")
    void followsALimitThatMovesAndStopsAMinuteBeforeIt() throws IOException {
        slurm.output("mkdir -p bin; echo 00:28:58 >elapsed");
        slurm.script(
                "bin/scontrol",
                Programs.onPath("scontrol") + " \"$@\" | sed \"s/RunTime=[^ ]*/RunTime=$(cat ~/elapsed)/\"");
        try {
            BatchJob job = slurm.submit("--time=30", shortThenLong());
            awaitTheLongLaunch(job);

            slurm.output("echo 00:29:00 >later; mv later elapsed");

            assertThat(job.assertExit(11).log()).contains("about to reach its time limit");
            assertStoppedCleanly(job);
        } finally {
            slurm.output("rm bin/scontrol");
        }
    }

    @Test
    @Tag("full")
    void anotherJobFinishesACancelledRun() throws IOException {
        slurm.script("gated", "touch ~/waiting; [ -e ~/open ] || sleep 600; exec IMB-MPI1 \"$@\"");
        String arguments = slurm.step(SHORT_PINGPONG + ", launches: 2") + intelMpi() + " -e imb_path=$HOME/gated";
        BatchJob first = slurm.submit("", arguments);
        patiently()
                .until(() -> slurm.lab().run(SlurmLab.LOGIN, "test -e waiting").exit() == 0);
        slurm.output("scancel " + first.id());
        first.awaitEnd();
        slurm.write("open", "");

        slurm.submit("", arguments + " --resume --results results/slurm-" + first.id())
                .assertExit(0);

        Run run = first.stored(folder);
        assertThat(run.complete()).isTrue();
        assertThat(run.launches()).filteredOn(Launch::succeeded).hasSize(2);
    }

    @Test
    @Tag("full")
    void stopsBeforeTheTimeLimit() throws IOException {
        BatchJob job = slurm.submit("--time=1", slurm.step(SHORT_PINGPONG + ", launches: 1000") + intelMpi());

        Run run = job.assertExit(11).stored(folder);

        assertThat(job.log()).contains("about to reach its time limit");
        assertThat(slurm.output("scontrol show job " + job.id())).doesNotContain("JobState=TIMEOUT");
        assertThat(run.complete()).isFalse();
        assertThat(run.launches()).isNotEmpty().noneMatch(Launch::failed);
    }

    @ParameterizedTest
    @Tag("full")
    @CsvSource({
        "intel, mpirun, node1, node2",
        "intel, mpirun, node2, node1",
        "intel, srun, node1, node2",
        "open, mpirun, node2, node1",
        "open, srun, node2, node1"
    })
    void ranksFillTheNodesInThePlaysOrderEachWithItsOwnCommand(String mpi, String launcher, String first, String second)
            throws IOException {
        boolean open = mpi.equals("open");
        String variables = open ? openMpi() : intelMpi();
        for (String node : List.of(first, second)) {
            slurm.script(
                    "for-" + node,
                    "[ $(uname -n) = %s ] && exec %s \"$@\"".formatted(node, open ? "~/rank" : "IMB-MPI1"));
        }
        String playbook = slurm.write("ordered.yaml", """
                - hosts: %s,%s
                  gather_facts: false
                  tasks:
                    - fabricbench.benchmark: {tool: imb, args: %s, paths: [fabric-tcp], launches: 1}
                """.formatted(
                        first, second, open ? "pingpong" : "allreduce -msglog 20:20 -iter 5, ranks_per_node: 2"));

        BatchJob job = slurm.submit(
                "", playbook + variables + " -e 'imb_path=~/for-{{inventory_hostname}}' -e mpi_launcher=" + launcher);

        Launch launch = job.assertExit(0).stored(folder).launches().get(0);
        assertThat(launch.evidence().proof()).isEqualTo(Proof.PROVEN);
        assertThat(launch.command()).contains("for-node1", "for-node2");
        assertThat(job.read(launch.raw())).containsPattern((open ? "rank 0 on " : "startup\\(\\): 1 +\\d+ +") + first);
    }

    @Test
    @Tag("full")
    void aClientAndItsServerRunUnderSalloc() {
        String step =
                slurm.step("tool: ucx_perftest, args: -t tag_bw -s 1048576 -n 50 -w 1, paths: [tcp], launches: 1");

        String output = slurm.withJava("salloc --nodes=2 java -jar runner.jar " + step + " --slurm");

        assertThat(output).contains("proven");
    }

    @Test
    @Tag("full")
    void refusesMoreRanksThanTheJobHasCpus() {
        BatchJob job = slurm.submit("", slurm.step("tool: imb, args: allreduce, ranks_per_node: 5") + intelMpi());

        assertThat(job.assertExit(2).log()).contains("the Slurm job has 4 CPUs on node1, too few for 5 ranks");
    }

    @ParameterizedTest
    @Tag("full")
    @CsvSource({"pmi2", "absent"})
    void explainsAnInterfaceThatMpiOrSlurmLacks(String plugin) {
        String step = slurm.step("tool: imb, args: pingpong, paths: [tcp], launches: 1");

        BatchJob job = slurm.submit("", step + openMpi() + " -e mpi_launcher=srun -e slurm_mpi=" + plugin);

        assertThat(job.assertExit(2).log()).contains("[slurm-pmi-missing]");
    }

    @ParameterizedTest
    @Tag("full")
    @CsvSource({"--gres=gpu:made_up:1", "--gpus-per-task=1 --ntasks-per-node=1", "--gpus-per-node=1 --export=NONE"})
    void aJobWithPartOfEachNodeKeepsToIt(String request) {
        String step = slurm.step("tool: imb, args: pingpong, paths: [tcp], launches: 1");
        String runner = quote(Project.JAVA) + " -jar runner.jar --slurm --results results/slurm-$SLURM_JOB_ID ";
        slurm.script("part.sbatch", runner + step + openMpi());

        BatchJob job = new BatchJob(
                slurm,
                slurm.output("sbatch --parsable --nodes=2 --output=fabricbench-%j.out " + request + " part.sbatch"));

        assertThat(job.assertExit(0).read("raw/*.log")).contains("node1 has GPUs 0\n", "node2 has GPUs 0\n");
    }

    @Test
    @Tag("full")
    void theTaskOfAnArrayThatHasItsIdTakesOnlyItsOwnNodes() {
        slurm.script(
                "array.sbatch",
                "java -jar runner.jar imb --slurm --list-hosts >array-$SLURM_ARRAY_TASK_ID.out\nuntil grep -qs hosts array-2.out; do sleep 0.2; done");

        slurm.withJava("sbatch --wait --array=1-2 --exclusive array.sbatch");

        assertThat(slurm.output("cat array-2.out")).contains("hosts (1)").doesNotContain("hosts (2)");
    }

    /** Builds a stand-in for IMB with Debian's Open MPI, behind a script that tells what Slurm gave the rank. */
    private static String openMpi() {
        slurm.install(Project.ROOT.resolve("runner/cli/src/test/resources/dev/fabricbench/cli/benchmark/pingpong.c"));
        slurm.output(Programs.onPath("mpicc.openmpi") + " -o pingpong pingpong.c");
        slurm.script("rank", """
                echo "# rank $PMIX_RANK on $(uname -n) has GPUs $CUDA_VISIBLE_DEVICES"
                squeue --steps --noheader --jobs="$SLURM_JOB_ID" --format=%i | xargs -n 1 scontrol show step |
                    grep -o 'Nodes=[0-9]* CPUs=[0-9]*' | sed 's/^/# step: /'
                exec ~/pingpong "$@"
                """);
        return " -e target=lab -e imb_path=$HOME/rank -e mpi_home="
                + Programs.onPath("mpirun.openmpi").getParent().getParent();
    }
}
