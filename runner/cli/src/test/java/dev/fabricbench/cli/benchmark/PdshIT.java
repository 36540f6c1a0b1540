package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** PDS-H on real Ray, with a stand-in for the queries. After each test the nodes must be idle. */
@SuppressWarnings("try") // The mocks only have to be there.
class PdshIT extends GpuLab {
    private static final String ON_S3 = "pdsh_data=s3://bucket/pdsh s3_region=us-east-2";
    private static final String SMALL_RAY = "ray_args='--num-cpus=0 --object-store-memory=80000000'";
    private static final String NO_DASHBOARD = "ray_head_args=--include-dashboard=false";
    private static final Instant LATER = Instant.parse("2100-01-01T00:00:00Z");

    @Test
    void bothPathsSettingsAndEachNodesOwnCredentialsReachEveryWorkerAndNothingElse() throws IOException {
        lab.output("node2", "echo 23028 >records/gpu-mib");
        Exec.Result result;
        try (MockMetadata mock = new MockMetadata(lab, LATER)) {
            result = pdsh(ON_S3, "paths=fabric-tcp,tcp-tuned ranks_per_node=2")
                    .arguments("-vvv")
                    .run()
                    .assertSuccess();
        }

        for (String node : lab.nodes()) {
            for (String worker : List.of("ib0.0", "ib0.1", "eth0.0", "eth0.1")) {
                List<String> given = record(node, "worker." + worker);
                assertThat(given)
                        .contains(
                                "UCX_TLS=tcp,cuda_copy,cuda_ipc,sm,self",
                                "RAPIDSMPF_UCXX_PROGRESS_MODE=thread-polling",
                                "KVIKIO_NTHREADS=256",
                                "KVIKIO_COMPAT_MODE=on",
                                "CUDF_POLARS__EXECUTOR__BROADCAST_LIMIT=3621991219",
                                "RAY_USAGE_STATS_ENABLED=0",
                                "PYTHONUNBUFFERED=1",
                                "AWS_REGION=us-east-2",
                                "AWS_ACCESS_KEY_ID=MARKER-AccessKeyId-" + node,
                                "AWS_SECRET_ACCESS_KEY=MARKER-SecretAccessKey-" + node,
                                "AWS_SESSION_TOKEN=MARKER-Token-" + node);
                assertThat(given.contains("UCX_TCP_SNDBUF=4M")).isEqualTo(worker.startsWith("eth0"));
            }
        }
        assertThat(record("node1", "driver").get(0))
                .startsWith("arguments=9 --iterations 2 --path s3://bucket/pdsh --suffix /*.parquet"
                        + " --validate-directory s3://bucket/pdsh/expected/ ");
        long mibEach = Long.parseLong(lab.output("node1", "awk '/^MemTotal/ { print $2 }' /proc/meminfo")) / 1024 / 2;
        assertThat(record("node1", "driver").get(0))
                .contains("pool-size " + (Math.min(65536, mibEach / 2) << 20) + " ");
        assertThat(run.stored().measurements())
                .extracting(Measurement::path, Measurement::variant, Measurement::median, Measurement::proof)
                .containsExactlyInAnyOrder(
                        tuple("fabric-tcp", "cold", 8.0, Proof.PROVEN),
                        tuple("fabric-tcp", "warm", 5.25, Proof.PROVEN),
                        tuple("tcp-tuned", "cold", 8.0, Proof.PROVEN),
                        tuple("tcp-tuned", "warm", 5.25, Proof.PROVEN));
        assertThat(run.stored().launches()).noneMatch(launch -> launch.ending().killed());
        assertThat(lab.output("node1", "cat records/processes"))
                .contains("raylet")
                .doesNotContain(MockMetadata.MARKER);
        assertThat(run.raw(run.stored().launches().get(0)))
                .contains("<Token-0>[hidden]<", "\"AWS_SECRET_ACCESS_KEY\": \"[hidden]\"");
        assertNoMarkerIn(result);
        String token = tokenOf("node1", "worker.ib0.0");
        assertThat(tokenOf("node2", "worker.ib0.1")).isEqualTo(token).isNotEqualTo(tokenOf("node1", "worker.eth0.0"));
        assertThat(lab.output("node1", "cat records/processes")).doesNotContain(tokenOf("node1", "driver"));
        assertNowhere(token, result);
        assertThat(lab.output("node2", "ls .local/state/fabricbench")).doesNotContain("ray-token");
    }

    @Test
    void checkModePrintsTheCommandsAndStartsNothing() {
        assertThat(pdsh(ON_S3).arguments("--check").run().assertSuccess().output())
                .contains(
                        "tcp, 1 launch of:",
                        " with-role.sh http://127.0.0.1:8169 ",
                        "/bin/ray start ",
                        " -m cudf_polars.streaming.benchmarks.pdsh 9 ",
                        "node2$ ray.sh stop workers launch 30");
        assertThat(lab.output("node1", "ls records")).isEmpty();
    }

    @Test
    @Tag("full")
    void aWrongAnswerFailsAlthoughTheToolCallsItASuccess() {
        assertFails(pdsh("pdsh_data=/data/wrong"), "Query 9 gave a wrong answer");

        assertThat(run.stored().measurements()).isEmpty();
        // A local data set gets no keys. The address of the mock is the test's own setting.
        assertThat(record("node1", "driver"))
                .filteredOn(line -> line.startsWith("AWS_"))
                .containsExactly("AWS_ENDPOINT_URL=http://127.0.0.1:" + MockMetadata.PORT);
    }

    @Test
    @Tag("full")
    void aTimeoutStopsRayHoweverFarItHasCome() {
        assertFails(pdsh("pdsh_data=/data/hang timeout=5"), "timed out");
    }

    @Test
    void controlCStopsTheWorkersGracefully() {
        interrupt(pdsh("pdsh_data=/data/hang"));

        assertThat(run.onlyLaunch().ending())
                .extracting(Launch.Ending::outcome, Launch.Ending::killed)
                .containsExactly(Launch.Outcome.INTERRUPTED, false);
    }

    @Test
    void aRayThatIsNotOursIsRefusedAndSpared() {
        String stranger = lab.output("node2", "cp /bin/sleep raylet; ./raylet 600 >/dev/null 2>&1 & echo $!");
        try {
            assertFails(pdsh("pdsh_data=/data"), "A Ray that is not ours runs here (process " + stranger);
            pdsh("ray=stop").run().assertSuccess();
        } finally {
            lab.output("node2", "kill " + stranger);
        }
    }

    @Test
    @Tag("full")
    void aKeptRayServesQueriesOnItsOwnPathUntilItIsStopped() throws IOException {
        try (MockMetadata mock = new MockMetadata(lab, LATER)) {
            assertFails(pdsh(ON_S3, "ray=query"), "No Ray is kept up");
            pdsh(ON_S3, "ray=start paths=fabric-tcp ray_head_args=").run().assertSuccess();
            assertThat(lab.output("node1", "ss -Hltn 'sport = 8265'")).contains("127.0.0.1:8265");
            assertThat(pdsh("ray=status").run().assertSuccess().output())
                    .contains("node2: Ray is up on fabric-tcp; its credentials expire at " + LATER);

            assertThat(Project.runner("doctor", "-i", lab.inventory()).run().output())
                    .contains("leftover ranks and Ray workers")
                    .doesNotContain("leftover-ra");

            assertFails(
                    pdsh(ON_S3, "ray=query paths=tcp"), "started on fabric-tcp, and its workers cannot change to tcp");
            assertFails(pdsh(ON_S3, "ray=query paths=fabric-tcp progress_mode=polling"), "started with other settings");
            assertFails(pdsh(ON_S3), "Ray is kept up here on fabric-tcp");
            interrupt(pdsh(ON_S3 + " pdsh_data=s3://bucket/hang", "ray=query"));
            assertNoMarkerIn(pdsh(ON_S3, "ray=query pdsh_queries=1,3").run().assertSuccess());
            assertThat(run.stored().measurements())
                    .extracting(Measurement::benchmark, Measurement::path)
                    .containsOnly(tuple("Query 1", "fabric-tcp"), tuple("Query 3", "fabric-tcp"));
            assertThat(lab.strayProcesses("node2")).anyMatch(process -> process.contains("raylet"));
        } finally {
            assertThat(pdsh("ray=stop").run().assertSuccess().output()).doesNotContain("KILL");
        }
    }

    @Test
    @Tag("full")
    void srdsSettingsReachEveryWorkerAndAFallBackToTcpIsRejected() {
        pdsh("pdsh_data=/data", ON_EFA).run().assertExit(10);

        lab.nodes()
                .forEach(node -> assertThat(record(node, "worker.rdmap40s0:1,eth0.0"))
                        .contains("RAPIDSMPF_UCXX_PROGRESS_MODE=thread-polling")
                        .noneMatch(line -> line.startsWith("UCX_TLS=")));
        assertThat(run.onlyLaunch().evidence().proof()).isEqualTo(Proof.CONTRADICTED);
        assertThat(run.stored().findings()).extracting(Finding::code).contains("answers-unchecked");
    }

    @Test
    @Tag("full")
    void aKeptRayWhoseCredentialsHaveExpiredTakesNoQuery() {
        try (MockMetadata mock = new MockMetadata(lab, Instant.parse("2020-01-01T00:00:00Z"))) {
            pdsh(ON_S3, "ray=start").run().assertSuccess();
            assertFails(pdsh(ON_S3, "ray=query"), "expired at 2020-01-01T00:00:00Z");
        } finally {
            pdsh("ray=stop").run().assertSuccess();
        }
    }

    @Test
    @Tag("full")
    void aStartThatFailsOnOneNodeLeavesNoRayOnAnother() {
        try (MockMetadata mock = new MockMetadata(lab, LATER)) {
            lab.output("node2", "rm expires");
            assertFails(pdsh(ON_S3, "ray=start"), "node2: cannot start Ray", "gave no credentials");
        }
    }

    @Test
    @Tag("full")
    void aForcedStopMakesTheResultsOfLaterRunsSuspect() {
        interrupt(pdsh("pdsh_data=/data/stubborn"));
        assertThat(run.stored().findings()).extracting(Finding::code).contains("launch-killed");

        pdsh("pdsh_data=/data").run().assertSuccess();
        assertThat(run.stored().measurements()).isNotEmpty().allMatch(Measurement::suspect);
    }

    @Test
    @Tag("full")
    void theWatchdogsEndTheRayOfARunnerThatIsKilled() {
        try (Exec.Running runner = pdsh("pdsh_data=/data/hang").start()) {
            awaitHangingWorkers(runner);
            runner.signal("KILL");
            runner.finish().assertExit(137);
        }
        onAll("timeout 120 sh -c 'while ps -C raylet,gcs_server >/dev/null; do sleep 1; done'");
    }

    private static void interrupt(Exec hanging) {
        try (Exec.Running runner = hanging.start()) {
            awaitHangingWorkers(runner);
            runner.signal("INT");
            runner.finish().assertExit(130);
        }
    }

    private static void awaitHangingWorkers(Exec.Running runner) {
        runner.awaitOutput("1 launch of pdsh");
        onAll("timeout 400 sh -c 'until [ -e records/hangs ]; do sleep 0.3; done'");
    }

    /** A run with a results folder of its own, which knows no metadata service but the mock. */
    private Exec pdsh(String... variables) {
        try {
            run = LabRun.in(lab, run.folder());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Exec runner = experiment("pdsh", MockMetadata.VARIABLE, SMALL_RAY, NO_DASHBOARD, "ranks_per_node=1");
        if (Stream.of(variables).noneMatch(variable -> variable.contains("ray=query"))) {
            runner.arguments("-e", "paths=tcp");
        }
        Stream.of(variables).forEach(variable -> runner.arguments("-e", variable));
        return runner.arguments("--skip-tags", "setup");
    }

    private static String tokenOf(String node, String process) {
        assertThat(record(node, process)).contains("RAY_AUTH_MODE=token");
        return lab.output(node, "grep -x 'RAY_AUTH_TOKEN=[0-9a-f]\\{64\\}' records/" + process)
                .split("=")[1];
    }

    private void assertNoMarkerIn(Exec.Result result) throws IOException {
        assertNowhere(MockMetadata.MARKER, result);
    }

    private void assertNowhere(String secret, Exec.Result result) throws IOException {
        assertThat(result.output()).doesNotContain(secret);
        try (Stream<Path> files = Files.walk(run.results())) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(secret));
        }
        lab.nodes()
                .forEach(node ->
                        lab.run(node, "grep -rl " + secret + " /tmp/ray").assertExit(1));
    }
}
