package dev.fabricbench.cli.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Real Slurm in a lab whose nodes share a home and cannot log in to each other. Jobs are a user's without sudo. */
record SlurmLab(TestLab lab) implements AutoCloseable {
    static final String LOGIN = "guest@node1";

    private static final Path EXAMPLE = Project.ROOT.resolve("examples/slurm/measure.sbatch");
    private static final Script START = Script.resource(SlurmLab.class, "start-slurm.sh");

    static SlurmLab start(int nodes) {
        Stream.of("srun", "slurmctld", "slurmd", "munged").forEach(Programs::onPath);
        TestLab lab = TestLab.start(LabSpec.of(nodes)
                .withRealUsers()
                .withSharedHome()
                .withShare(Project.ROOT)
                .withShare(Path.of(System.getProperty("java.home"))));
        String start = ShellWords.join(List.of(
                "sudo",
                "sh",
                "-c",
                START.text(),
                "sh",
                "" + nodes,
                UUID.randomUUID().toString()));
        lab.nodes().forEach(node -> lab.output(node, start));
        SlurmLab slurm = new SlurmLab(lab);
        slurm.install(Project.RUNNER_JAR);
        slurm.install(EXAMPLE);
        slurm.awaitNoJob();
        return slurm;
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(3)).pollInSameThread().pollInterval(Duration.ofMillis(400));
    }

    /** Submits the shipped example. Both arguments are shell text. */
    BatchJob submit(String sbatchOptions, String runnerArguments) {
        return new BatchJob(
                this, withJava("sbatch --parsable " + sbatchOptions + " measure.sbatch " + runnerArguments));
    }

    /** Runs the example's script under salloc, in the background. */
    BatchJob allocate(String sallocOptions, String runnerArguments) {
        String script = "exec sh measure.sbatch " + runnerArguments + " >fabricbench-$SLURM_JOB_ID.out 2>&1";
        withJava("setsid -f salloc " + sallocOptions + " sh -c " + quote(script) + " >/dev/null 2>&1");
        return new BatchJob(
                this, patiently().until(() -> output("squeue --noheader --format=%i"), id -> !id.isEmpty()));
    }

    /** Runs a command that finds ~/bin and this JVM on its PATH. */
    String withJava(String command) {
        return output("PATH=$HOME/bin:%s:$PATH JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' %s"
                .formatted(quote(Project.JAVA.getParent()), command));
    }

    /** Copies a file of the project to the user's home, since the project may be closed to other users. */
    void install(Path file) {
        lab.output("node1", "sudo install -o guest " + quote(file) + " ~guest");
    }

    /** Writes a playbook with nothing but a step, whose options are the inside of a YAML mapping. */
    String step(String options) {
        return write("step.yaml", """
                - hosts: nodes
                  gather_facts: false
                  environment: {TEST_TOKEN: s3cret}
                  tasks:
                    - name: Step
                      fabricbench.benchmark: {%s}
                """.formatted(options));
    }

    /** Writes a file in the user's home, and returns its name. */
    String write(String name, String text) {
        lab.ssh(LOGIN, "cat >" + name).input(text).run().assertSuccess();
        return name;
    }

    void script(String name, String commands) {
        output("chmod +x " + write(name, "#!/bin/sh\n" + commands + "\n"));
    }

    String output(String command) {
        return lab.output(LOGIN, command);
    }

    /** Waits until the queue is empty, and nothing but Slurm runs on the nodes. */
    void assertIdle() {
        awaitNoJob();
        for (String node : lab.nodes()) {
            patiently()
                    .untilAsserted(() -> assertThat(lab.strayProcesses(node))
                            .as(node)
                            .allMatch(process -> process.matches("(munged|slurmd|slurmctld|.*slurmscriptd)\\b.*")));
        }
    }

    @Override
    public void close() {
        lab.close();
    }

    private void awaitNoJob() {
        patiently()
                .untilAsserted(() -> assertThat(
                                lab.run(LOGIN, "sinfo --noheader --format=%T").stdout())
                        .isEqualTo("idle\n"));
    }

    static String quote(Object word) {
        return ShellWords.quote(word.toString());
    }
}
