package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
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
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The roles that build missing tools, and OSU and nccl-tests under a real mpirun. The roles get stand-ins, from archives
 * on the first node, so each test builds on the last.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MpiToolsIT extends SharedLab {
    private static final Path STAND_INS = Project.ROOT.resolve("runner/cli/src/test/resources/tool-stand-ins");
    private static final String SITE = "http://node1:8000";

    /** Makes the lab's nodes pass for those of a stack. */
    private static final String AS_STACK = "target=elsewhere in_lab=true";

    private static final String FAKE_APT = """
            printf '#!/bin/sh\\necho "$*" >>/opt/apt-calls\\n' | sudo install -D /dev/stdin /opt/fakes/apt-get
            echo 'export PATH=/opt/fakes:$PATH' >~/.bashrc
            """;

    private static final String HIDE_THE_HOSTS_TOOLS =
            "for tool in iperf3 ib_write_bw; do echo 'exit 127' | sudo install /dev/stdin /opt/fakes/$tool; done";

    @TempDir
    private static Path site;

    private static String variables;

    @BeforeAll
    static void start() throws IOException {
        List.of("mpicc.openmpi", "make", "g++").forEach(Programs::onPath);
        variables = "@"
                + Files.writeString(site.resolve("variables.yaml"), """
                mpi_home: %s
                cuda_home: /opt/cuda
                nccl_home: /opt/nccl
                osu_url: SITE/osu.tar.gz
                osu_checksum: sha256:%s
                nccl_tests_url: SITE/nccl-tests.tar.gz
                nccl_tests_checksum: sha256:%s
                iperf3_url: SITE/autotools.tar.gz
                iperf3_checksum: sha256:%s
                perftest_url: "{{ iperf3_url }}"
                perftest_checksum: "{{ iperf3_checksum }}"
                launches: 1
                """.replace("SITE", SITE).formatted(
                        Programs.onPath("mpirun.openmpi").getParent().getParent(),
                        pack("osu"),
                        pack("nccl-tests"),
                        pack("autotools")));
        lab = TestLab.start(LabSpec.of(3).withShare(site));
    }

    @Test
    @Order(1)
    void nothingIsInstalledOnALabOrOnOthersHostsAndNothingIsLaunched() {
        assertThat(play("osu").assertExit(2).output()).contains("node1: found no osu_bw", "Set osu_path to its folder");
        assertThat(play("nccl-tests", "-e", AS_STACK, "-e", "fabricbench_managed=false")
                        .assertExit(2)
                        .output())
                .contains("node3: found no all_reduce_perf");

        assertThat(run.results().resolve("run.json")).doesNotExist();
        assertThat(lab.output("node1", "ls /opt")).doesNotContain("fabricbench");
    }

    @Test
    @Order(2)
    void aStacksNodesBuildWhatIsMissingOnce() {
        String needs = "{needs: [osu, nccl_tests, iperf3, perftest], cluster_ssh: false}";
        lab.nodes().forEach(node -> lab.output(node, FAKE_APT));
        lab.output("node1", HIDE_THE_HOSTS_TOOLS);
        String server = lab.output(
                "node1", "/usr/bin/python3 -m http.server -d '" + site + "' >/dev/null 2>&1 </dev/null & echo $!");
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> lab.run("node2", "curl --silent " + SITE).exit() == 0);
            assertThat(play("setup", "-e", AS_STACK, "-e", needs).assertExit(2).output())
                    .contains("/opt/cuda/bin/nvcc is missing");
            lab.nodes()
                    .forEach(
                            node -> lab.output(
                                    node,
                                    "sudo install -D /dev/null /opt/cuda/bin/nvcc && sudo install -D /dev/null /opt/nccl/include/nccl.h"));
            play("setup", "-e", AS_STACK, "-e", needs).assertSuccess();
        } finally {
            lab.output("node1", "kill " + server);
        }

        assertThat(play("setup", "-e", AS_STACK, "-e", needs).assertSuccess().stdout())
                .containsPattern("node1 .* changed=0 ");
        assertThat(lab.output("node1", "ls /opt/fabricbench").lines())
                .containsExactly("iperf3", "nccl-tests", "osu", "perftest");
        assertThat(lab.output("node1", "cat /opt/apt-calls")).containsPattern("install .*librdmacm-dev");
        assertThat(lab.output("node2", "ls /opt/fabricbench")).doesNotContain("iperf3");
    }

    @Test
    @Order(3)
    void osuRunsPointToPointOnTwoNodesAndCollectivesOnAll() {
        play("osu", "-e", "paths=fabric-tcp").assertSuccess();

        assertThat(run.stored().measurements())
                .extracting(Measurement::benchmark, Measurement::ranks, Measurement::proof)
                .containsOnly(
                        tuple("osu_bw", 2, Proof.PROVEN),
                        tuple("osu_latency", 2, Proof.PROVEN),
                        tuple("osu_allreduce", 3, Proof.PROVEN));
        assertThat(run.bandwidth("fabric-tcp").bytes()).isEqualTo(524288);
    }

    @Test
    @Order(4)
    void osuThatEndsBetweenTwoRowsHasFailed() throws IOException {
        run.step("tool: osu, args: osu_bw -m 1024:8192 -i 1, paths: tcp, launches: 1", "-e", variables)
                .arguments("-e", "{step_environment: {STAND_IN_LAST_SIZE: 2048}}")
                .run()
                .assertExit(2);

        assertThat(run.onlyLaunch().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("no row for messages of 4 KiB"));
        assertThat(run.stored().measurements()).isEmpty();
    }

    @Test
    @Order(5)
    void ncclIsPinnedToThePathAndAnotherInterfaceIsContradicted() {
        String astray = "{name: astray, transport: fabric-tcp, environment: {NCCL_SOCKET_IFNAME: eth0}}";

        play("nccl-tests", "-e", "{paths: [fabric-tcp, " + astray + "]}").assertExit(10);

        assertThat(run.stored().measurements())
                .extracting(Measurement::benchmark, Measurement::ranks, Measurement::path, Measurement::proof)
                .containsOnly(
                        tuple("all_reduce_perf", 3, "fabric-tcp", Proof.PROVEN),
                        tuple("all_reduce_perf", 3, "astray", Proof.CONTRADICTED));
        assertThat(run.stored().measurements())
                .as("the first row has a line of NCCL's log in it")
                .extracting(Measurement::bytes)
                .contains(262144L, 524288L, 1048576L);
    }

    /** Debian's own settings leave Open MPI no one-sided component for TCP, and other builds would take UCX. */
    @Test
    @Order(6)
    void oneSidedCallsArePinnedToThePathToo() throws IOException {
        run.step("tool: osu, args: osu_put_bw -m 65536:65536 -i 1, paths: fabric-tcp, launches: 1", "-e", variables)
                .run()
                .assertSuccess();

        assertThat(run.stored().measurements())
                .extracting(Measurement::benchmark, Measurement::proof)
                .containsExactly(tuple("osu_put_bw", Proof.PROVEN));
    }

    @Test
    @Order(7)
    void hostsKeepTheirDomain() {
        lab.nodes()
                .forEach(node ->
                        lab.output(node, "for i in 1 2 3; do echo 10.77.0.$i far-node$i.example; done >>/etc/hosts"));
        String far = "{cluster_address: 'far-{{ inventory_hostname }}.example', paths: tcp}";

        play("osu", "-e", far, "-t", "setup,bandwidth").assertSuccess();

        assertThat(run.onlyLaunch().command()).contains("far-node2.example");
    }

    private Exec.Result play(String playbook, Object... options) {
        return run.playbook(playbook, "-e", variables).arguments(options).run();
    }

    /** Returns the archive's checksum. */
    private static String pack(String tool) throws IOException {
        Path archive = site.resolve(tool + ".tar.gz");
        Exec.of("tar", "-czf", archive, "-C", STAND_INS, tool).run().assertSuccess();
        return DigestUtils.sha256Hex(Files.readAllBytes(archive));
    }
}
