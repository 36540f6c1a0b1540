package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureSignaturesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imb          | lab/imb-failed-no-provider.txt                    | provider-missing                       |
            imb          | lab/imb-failed-unknown-host.txt                   | daemon-not-started                     | node9
            imb          | lab/imb-bad-benchmark-name.txt                    | benchmark-unknown                      |
            imb          | lab/imb-one-rank.txt                              | too-few-ranks                          |
            imb          | lab/imb-killed-rank.txt                           | rank-killed                            | node2
            imb          | lab/openmpi-killed-rank.txt                       | rank-killed                            | node2
            imb          | lab/openmpi-failed-ucx-refused.txt                | pml-ucx-refused                        |
            ucx_perftest | lab/ucx-1.13-failed-no-rc.txt                     | ucx-transport-missing                  |
            ucx_perftest | lab/ucx-1.22-failed-no-rc.server.txt              | ucx-transport-missing                  |
            ucx_perftest | lab/ucx-1.13-failed-no-server.txt                 | server-unreachable                     |
            ucx_perftest | lab/ucx-1.22-failed-no-server.txt                 | server-unreachable                     |
            ucx_perftest | lab/ucx-1.13-killed-server.txt                    | result-missing                         |
            ucx_perftest | lab/ucx-1.22-killed-server.txt                    | result-missing                         |
            pdsh         | lab/ray-job-failed.txt                            | ray-job-failed                         |
            pdsh         | lab/ray-job-killed-worker.txt                     | ray-worker-died                        |
            imb          | field/failures/not-enough-slots.txt               | not-enough-slots                       |
            imb          | field/failures/host-key-verification-failed.txt   | ssh-host-key                           |
            imb          | field/failures/unknown-hostname-orte-no-path.txt  | host-unknown                           | node056
            imb          | field/failures/orte-daemon-lost.txt               | daemon-lost                            | mpijob-0-worker-0
            imb          | field/failures/efa-security-group-hang.txt        | efa-hang                               |
            osu          | field/failures/memlock-limit.txt                  | memlock-limit                          |
            osu          | field/failures/ucx-unroutable-interface.txt       | interface-unroutable                   |
            ucx_perftest | field/failures/ucx-device-not-available.txt       | ucx-device-missing                     |
            nccl-tests   | field/failures/nccl-silent-socket-fallback.txt    | nccl-socket-fallback                   |
            nccl-tests   | field/failures/efa-security-group.txt             | efa-security-group                     |
            shuffle      | field/dmesg/efa-dereg_mr.txt                      | efa-dereg-mr                           |
            """)
    void namesTheCauseAndNotItsConsequences(String tool, String sample, String codes, @Nullable String host) {
        String text = Samples.read(sample);
        List<Finding> findings = explain(tool, text);

        assertThat(findings).extracting(Finding::code).containsExactly(codes.split(" "));
        assertThat(findings.get(0).hosts()).isEqualTo(Stream.ofNullable(host).toList());
        assertThat(findings.get(0).lines())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(ToolOutput.of(text).all()).contains(line));
        assertThat(explain(tool, text.replace("\n", "\r\n"))).isEqualTo(findings);
    }

    /** These lines are made by hand, after the wording of other releases. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            daemon-lost           | PRTE has lost communication with a remote daemon.
            ssh-denied            | hpc@node2: Permission denied (publickey,gssapi-keyex).
            ssh-unreachable       | ssh: connect to host node2 port 22: Connection timed out
            host-unknown          | [mpiexec@n1] HYDU_sock_connect (sock.c:145): unable to get host address for n9 (1)
            program-missing       | bash: line 1: prted: command not found
            not-enough-slots      | All nodes which are allocated for this job are already filled.
            slurm-pmi-missing     | srun: error: Invalid MPI type 'pmix', --mpi=list for acceptable types
            slurm-step-refused    | srun: error: Unable to create step for job 7: Step limit reached for this job
            memlock-limit         | libibverbs: Warning: RLIMIT_MEMLOCK is 32768 bytes.
            provider-missing      | MPIDI_OFI_mpi_init_hook(1061): OFI addrinfo() failed (ofi_init.c:1061:No data available)
            ucx-device-missing    | ucp_context.c:1 UCX  WARN  network devices 'mlx5_0:1','mlx5_1:1' are not available, please
            efa-security-group    | NCCL WARN NET/OFI Request 0x1 completed with error. RC: 5. Error: 15 (Unresponsive receiver)
            rank-crashed          | prterun noticed that process rank 3 with PID 9 on node n2 exited on signal 11 (Segmentation fault).
            rank-killed           | =   EXIT CODE: 9
            rdma-retries-exceeded | ib_mlx5_log.c:177 UCX ERROR Transport retry count exceeded on mlx5_0:1/IB
            size-skipped          | 1073741824 out-of-mem.; needed X=   2.003 GB; use flag -mem X
            wrong-data            | "# Out of bounds values : 8 FAILED"
            """)
    void knowsOtherWordings(String code, String line) {
        assertThat(Tools.ALL.failures().in(line + "\n"))
                .extracting(Finding::code)
                .containsExactly(code);
    }

    @Test
    void showsTheLastLinesOfAnUnknownFailureAndDoesNotGuess() {
        String text = IntStream.rangeClosed(1, 20)
                .mapToObj(line -> "oddity " + line + "\n")
                .collect(joining());

        assertThat(explain("imb", text)).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("failure-unknown");
            assertThat(finding.lines()).startsWith("oddity 13").endsWith("oddity 20");
        });
    }

    @Test
    void aMisspeltBenchmarkSpoilsOutputThatIsOtherwiseWhole() {
        ParsedOutput parsed = Tools.named("imb")
                .reader()
                .read("Invalid benchmark name pingpang\n" + Samples.read("lab/imb-allreduce.txt"), ParseHints.NONE);

        assertThat(parsed.complete()).isTrue();
        assertThat(parsed.usable()).isFalse();
    }

    @Test
    void socketsThatWereAskedForAreNoFallBack() {
        String log = "NCCL INFO NET/IB : No device found.\nNCCL INFO Using network Socket\n";

        assertThat(Tools.ALL.failures().in(log)).extracting(Finding::code).containsExactly("nccl-socket-fallback");
        assertThat(Tools.ALL.failures().in("NCCL INFO NCCL_IB_DISABLE set by environment to 1.\n" + log))
                .isEmpty();
    }

    private static List<Finding> explain(String tool, String text) {
        return Tools.named(tool).reader().explain(Tools.named(tool).reader().read(text, ParseHints.NONE), text);
    }
}
