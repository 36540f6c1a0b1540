package dev.fabricbench.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The AWS roles on lab nodes, which download stand-ins for the installers from a server on the first node. */
class AwsSetupIT {
    private static final Path STAND_INS = Project.ROOT.resolve("runner/cli/src/test/resources/aws-setup");
    private static final String SITE = "http://node1:8000";
    private static final String BOOT_ID = "cat /proc/sys/kernel/random/boot_id";

    @TempDir
    private Path folder;

    private TestLab lab;
    private int runs;

    @AfterEach
    void removeLab() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void gpuNodesResumeAfterFailuresRebootOnceAndThenChangeNothing() throws IOException {
        launch(2);
        String firstBoot = lab.output("node1", BOOT_ID);
        lab.output("node2", "touch /opt/stand-ins/break-efa /opt/stand-ins/break-conda");
        addNvSwitch("node2");
        String fromSource = "rapidsmpf_from_source=true";

        assertThat(setUp("-e", fromSource).assertExit(2).output()).contains("failed to build the kernel module");
        setUp("-e", fromSource).assertExit(2);
        setUp("-e", fromSource).assertSuccess();

        assertThat(calls("node1", "efa_installer.sh -y")).hasSize(1);
        assertThat(calls("node2", "efa_installer.sh -y")).hasSize(2);
        assertThat(calls("node1", "conda create --quiet"))
                .singleElement()
                .asString()
                .contains("--channel rapidsai --channel rapidsai-nightly --channel conda-forge");
        assertThat(calls("node2", "conda create --quiet")).hasSize(2);
        assertThat(lab.output("node2", "ls /opt/stand-ins/packages").lines())
                .contains(
                        "jq",
                        "numactl",
                        "cuda-toolkit-13-0",
                        "nvidia-driver-pinning-580",
                        "nvidia-open",
                        "nvidia-fabricmanager");
        assertThat(calls("node2", "systemctl start")).containsExactly("systemctl start -- nvidia-fabricmanager");
        assertThat(lab.output("node1", "ls /opt/stand-ins/packages")).doesNotContain("fabricmanager");
        assertThat(lab.output("node2", "cat /etc/modules-load.d/efa_nv_peermem.conf; ls rapidsmpf/built")
                        .lines())
                .containsExactly("efa_nv_peermem", "rapidsmpf/built");
        assertThat(lock("cudf-polars"))
                .content()
                .contains("@EXPLICIT", "libcudf-streaming-tests-1.conda", "ray-default", "duckdb");
        String secondBoot = lab.output("node1", BOOT_ID);
        assertThat(secondBoot).isNotEqualTo(firstBoot);

        // The server ended with the reboot, so this run downloads nothing.
        assertThat(setUp("-e", fromSource).assertSuccess().stdout())
                .containsPattern("node1 .* changed=0 ")
                .containsPattern("node2 .* changed=0 ");
        assertThat(lab.output("node1", BOOT_ID)).isEqualTo(secondBoot);

        lab.output("node1", "echo In Progress >/opt/stand-ins/nvlink");
        assertThat(setUp("-e", "aws_nvlink_wait=0", "-l", "node1").assertExit(2).output())
                .contains("have not joined their NVLink fabric");
        lab.assertIdle();
    }

    @Test
    void cpuNodesGetImbAndNoGpuStepsAndALockAlignsTheirPackages() throws IOException {
        launch(0);
        lab.nodes().forEach(node -> lab.output(node, "echo 3.0.0g >/dev/shm/efa/version"));
        lab.output("node2", "echo 2 >/opt/stand-ins/nightly");
        String boot = lab.output("node1", BOOT_ID);

        assertThat(setUp("--check").assertSuccess().stdout()).containsPattern("node1 .* failed=0 ");
        assertThat(calls("node1", "apt-get")).isEmpty();

        assertThat(setUp().assertExit(2).output()).contains("differs from that of node1 in ucx-1.conda, ucx-2.conda");
        setUp("-e", "conda_lock=" + lock("ucx")).assertSuccess();

        assertThat(lock("ucx")).content().contains("ucx-1.conda");
        assertThat(lab.output("node2", "/opt/fabricbench/imb/IMB-MPI1")).startsWith("built against MPI");
        assertThat(lab.output("node2", "ls /opt/stand-ins/packages")).doesNotContain("cuda", "nvidia");
        assertThat(lab.output("node1", BOOT_ID)).isEqualTo(boot);
    }

    @Test
    void refusesUnsolvablePackagesAnotherSignerAndTheProprietaryDriver() throws IOException {
        launch(2);

        lab.output("node1", "touch /opt/stand-ins/unsolvable");
        assertThat(setUp().assertExit(2).output()).contains("PackagesNotFoundError");
        assertThat(calls("node1", "solved")).containsExactly("solved for CUDA 13.0");
        assertThat(lab.output("node1", "rm /opt/stand-ins/unsolvable; ls /opt/stand-ins/packages"))
                .doesNotContain("cuda");

        assertThat(setUp("-e", "efa_key_fingerprint=" + "AB".repeat(20))
                        .assertExit(2)
                        .output())
                .contains("not signed by the key ABAB");
        assertThat(calls("node1", "efa_installer.sh")).isEmpty();

        lab.output("node1", "echo 580.1 NVIDIA >/opt/stand-ins/modules/nvidia");
        assertThat(setUp().assertExit(2).output()).contains("proprietary kernel driver");
    }

    @Test
    void acceptanceNamesANodeWhoseSetUpFailsAndSweepsTheOthers() throws IOException {
        Programs.onPath("iperf3");
        launch(3, 0);
        lab.nodes().forEach(node -> lab.output(node, "echo 3.0.0g >/dev/shm/efa/version"));
        lab.output("node2", "touch /opt/stand-ins/break-efa");
        // Without a limit, the sweep would measure how busy the machine is.
        lab.nodes()
                .forEach(node -> lab.output(
                        node, "sudo tc qdisc replace dev eth0 root tbf rate 80mbit burst 32kb latency 50ms"));

        Exec.Result result = run(
                        "acceptance",
                        "--skip-tags",
                        "doctor,collective",
                        "-e",
                        "sweep_tool=iperf3 paths=tcp aws_sysfs=/opt/stand-ins/sys fabric_sysfs=/sys")
                .assertExit(2);

        Path results = folder.resolve("results-" + runs);
        assertThat(result.output()).contains("failed to build the kernel module", "Good nodes: 2 of 3");
        assertThat(Files.readAllLines(results.resolve("bad-nodes.txt")))
                .singleElement()
                .asString()
                .startsWith("node2\t[node-unusable]")
                .contains("its set-up failed");
    }

    private void launch(int gpus) throws IOException {
        launch(2, gpus);
    }

    private void launch(int nodes, int gpus) throws IOException {
        List.of("gpg", "git", "mpirun.openmpi", "make", "g++").forEach(Programs::onPath);
        Path site = Files.createDirectory(folder.resolve("site"));
        String fingerprint = output(Exec.of("sh", STAND_INS.resolve("site.sh"), site));
        Files.writeString(folder.resolve("variables.yaml"), """
                target: aws
                fabric_sysfs: /opt/stand-ins/sys
                cuda_keyring_url: SITE/cuda-keyring.deb
                efa_site: SITE
                efa_key_fingerprint: "%s"
                miniforge_url: SITE/miniforge.sh
                miniforge_checksum: sha256:%s
                imb_url: SITE/imb.tar.gz
                imb_checksum: sha256:%s
                rapidsmpf_repository: %s
                rapidsmpf_version: HEAD
                aws_ptrace_scope: "{{ lookup('file', '/proc/sys/kernel/yama/ptrace_scope', errors='ignore') }}"
                """.replace("SITE", SITE).formatted(
                fingerprint,
                digest(site.resolve("miniforge.sh")),
                digest(site.resolve("imb.tar.gz")),
                site.resolve("rapidsmpf")));

        lab = TestLab.start(LabSpec.of(nodes).withShare(site).withShare(STAND_INS));
        lab.nodes().forEach(node -> lab.output(node, "sh '" + STAND_INS + "/image.sh' " + gpus));
        lab.output("node1", "setsid -f /usr/bin/python3 -m http.server -d '" + site + "' >/dev/null 2>&1 </dev/null");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> lab.run("node2", "curl --silent " + SITE).exit() == 0);
    }

    private void addNvSwitch(String node) {
        lab.output(
                node,
                "cd /opt/stand-ins; echo In Progress >nvlink; cd sys/bus/pci/devices; mkdir switch;"
                        + " echo 0x10de >switch/vendor; echo 0x068000 >switch/class");
    }

    private Exec.Result setUp(String... more) {
        return run("setup", more);
    }

    /** A lab cannot lift a hard limit. GuestsIT covers the role that does. */
    private Exec.Result run(String playbook, String... more) {
        return Project.runner(playbook, "-i", lab.inventory(), "--skip-tags", "memlock")
                .arguments("--results", folder.resolve("results-" + ++runs))
                .arguments("-e", "@" + folder.resolve("variables.yaml"))
                .arguments((Object[]) more)
                .run();
    }

    private Path lock(String environment) {
        return folder.resolve("results-" + runs).resolve(environment + ".conda-lock.txt");
    }

    private List<String> calls(String node, String start) {
        return lab.output(node, "cat /opt/stand-ins/calls")
                .lines()
                .filter(call -> call.startsWith(start))
                .toList();
    }

    private static String digest(Path file) {
        return output(Exec.of("sha256sum", file)).substring(0, 64);
    }

    private static String output(Exec command) {
        return command.run().assertSuccess().stdout().strip();
    }
}
