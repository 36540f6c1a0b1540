package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A lab whose two nodes have stand-ins for two GPUs and for the programs that need them. */
abstract class GpuLab extends SharedLab {
    static final Path STAND_INS = Project.ROOT.resolve("runner/cli/src/test/resources/experiments");

    /** An EFA that only sysfs knows of, so UCX falls back to TCP. */
    static final String ON_EFA = "fabric_sysfs=/opt/sys paths=srd";

    @BeforeAll
    static void startLab() {
        Stream.of("mpirun.openmpi", "numactl", "curl", "jq").forEach(Programs::onPath);
        Path ray = Programs.conda("ray", "ray");
        lab = TestLab.start(LabSpec.of(2).withShare(STAND_INS));
        onAll("sh -e " + STAND_INS.resolve("install.sh") + " " + ray.getParent());
    }

    @BeforeEach
    void forgetEarlierLaunches() {
        onAll(
                "sudo rm -rf records/* kernel.log /opt/closed-driver /opt/sys/module/* .local/state/fabricbench/forced-stop.*");
    }

    static void onAll(String command) {
        lab.nodes().forEach(node -> lab.output(node, command));
    }

    /** The lines that a stand-in noted on a node. */
    static List<String> record(String node, String name) {
        return lab.output(node, "cat records/" + name).lines().toList();
    }

    /** One launch on each path, with these variables. */
    Exec experiment(String playbook, String... variables) {
        Exec runner = run.playbook(playbook, "-e", "launches=1 timeout=600 conda_env=cudf-polars");
        Stream.of(variables).forEach(variable -> runner.arguments("-e", variable));
        return runner;
    }

    static void assertFails(Exec runner, String... messages) {
        assertThat(runner.run().assertExit(2).output()).contains(messages);
    }
}
