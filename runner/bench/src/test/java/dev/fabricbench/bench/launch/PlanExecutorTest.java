package dev.fabricbench.bench.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.fabric.TwoFakeNodes;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.Parallel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The parts of a plan that go beyond one job, on plain shell commands. */
class PlanExecutorTest extends TwoFakeNodes {
    private static final List<String> HOSTS = List.of("a", "b");
    private static final HostCommand CLEAN_UP = job("b", "echo cleaned | tee log");

    private final Cancellation cancellation = new Cancellation();
    private LaunchLimits limits = new LaunchLimits(Duration.ofMinutes(2), Duration.ofSeconds(30));

    @Test
    void startsTheMainJobOnceItsServerIsReadyAndStopsTheServerGracefully() throws IOException {
        HostCommand server = job(
                "b",
                "trap 'echo stopped >../a/state; exit' TERM; sleep 0.3; echo up >../a/state; echo ready; sleep 600 & wait");
        LaunchPlan plan = new LaunchPlan(
                HOSTS,
                List.of(),
                List.of(new ServerCommand(server, new ServerCommand.Prints("ready"))),
                job("a", "cat state"),
                List.of(List.of(CLEAN_UP)));

        PlanResult execution = execute(plan, OutputListener.NONE);

        assertThat(execution.outcome()).isEqualTo(Launch.Outcome.SUCCEEDED);
        assertThat(execution.output()).isEqualTo("up\ncleaned\n");
        assertThat(execution.killed()).isFalse();
        assertThat(a.root().resolve("state")).hasContent("stopped");
    }

    @Test
    void cleansUpAfterAnInterruption() {
        LaunchPlan plan = new LaunchPlan(
                HOSTS, List.of(), List.of(), job("a", "echo started; sleep 600"), List.of(List.of(CLEAN_UP)));

        PlanResult execution = execute(plan, (origin, bytes) -> cancellation.cancel());

        assertThat(execution.outcome()).isEqualTo(Launch.Outcome.INTERRUPTED);
        assertThat(b.root().resolve("log")).hasContent("cleaned");
    }

    @Test
    void aCheckThatFailsRefusesTheLaunch() {
        LaunchPlan plan = new LaunchPlan(HOSTS, List.of(), job("a", "touch ran"))
                .precededBy(List.of(job("b", "echo no module >&2; exit 1")));

        PlanResult execution = execute(plan, OutputListener.NONE);

        assertThat(execution.findings())
                .extracting(Finding::code, Finding::hosts, Finding::lines)
                .containsExactly(tuple("launch-refused", List.of("b"), List.of("no module")));
        assertThat(a.root().resolve("ran")).doesNotExist();
    }

    @Test
    void aServerThatEndsBeforeItIsReadyFailsTheLaunch() {
        ServerCommand server = new ServerCommand(job("b", "echo no device; exit 3"), new ServerCommand.Prints("ready"));

        PlanResult execution = execute(new LaunchPlan(HOSTS, List.of(server), job("a", "true")), OutputListener.NONE);

        assertThat(execution.findings())
                .extracting(Finding::code, Finding::lines)
                .containsExactly(tuple("server-died", List.of("no device")));
    }

    @Test
    void stopsADaemonThatLeftItsParentAndItsSession() throws IOException {
        HostCommand main = job(
                "a",
                "setsid sh -c 'echo $$ >pid; exec sleep 600' >/dev/null 2>&1 & until [ -s pid ]; do sleep 0.1; done");

        execute(new LaunchPlan(HOSTS, List.of(), main), OutputListener.NONE);

        Path daemon = Path.of("/proc", Files.readString(a.root().resolve("pid")).strip(), "exe");
        assertThat(Files.exists(daemon)).isFalse();
    }

    @Test
    void launchesOnOneNodeRunSideBySideAndKeepTheirOutputApart() {
        String script = "touch $0; until [ -e x ] && [ -e y ] && [ -e z ]; do sleep 0.1; done;"
                + " for n in 1 2 3; do head -c 9000 /dev/zero | tr '\\0' $0; echo; done\nprintf 'ü \\\\ \\036end'; exit 7";
        List<String> names = List.of("x", "y", "z");

        List<PlanResult> results = Parallel.withForks(
                1,
                () -> execute(
                        Timeouts.USUAL,
                        names.stream()
                                .map(name -> new HostCommand("a", Map.of(), List.of("sh", "-c", script, name)))
                                .map(main -> new PlanExecutor.Order(
                                        new LaunchPlan(HOSTS, List.of(), main), OutputListener.NONE))
                                .toList()));

        assertThat(results)
                .extracting(PlanResult::output)
                .isEqualTo(names.stream()
                        .map(name -> (name.repeat(9000) + "\n").repeat(3) + "ü \\ \036end")
                        .toList());
        assertThat(results).extracting(PlanResult::exitCode).containsOnly(Optional.of(7));
    }

    @Test
    void aPortThatIsTakenRefusesTheServer() throws IOException {
        try (ServerSocket squatter = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            ServerCommand server =
                    new ServerCommand(job("b", "touch ran"), new ServerCommand.Listens(squatter.getLocalPort()));

            PlanResult execution =
                    execute(new LaunchPlan(HOSTS, List.of(server), job("a", "true")), OutputListener.NONE);

            assertThat(execution.findings()).extracting(Finding::code).containsExactly("port-in-use");
            assertThat(b.root().resolve("ran")).doesNotExist();
        }
    }

    @Test
    void aProgramThatIsMissingMakesItsNodeUnusable() {
        HostCommand main = new HostCommand("a", Map.of(), List.of("/nowhere/iperf3"));

        assertThat(execute(new LaunchPlan(HOSTS, List.of(), main), OutputListener.NONE)
                        .findings())
                .extracting(Finding::code, Finding::hosts)
                .containsExactly(tuple("node-unusable", List.of("a")));
    }

    @Test
    void aNodeStopsTheLaunchOfARunnerThatFallsSilent() {
        Timeouts usual = Timeouts.USUAL;
        Timeouts silent = new Timeouts(
                Duration.ofHours(1), Duration.ofSeconds(2), usual.margin(), usual.farewell(), usual.counterLag());
        LaunchPlan plan = new LaunchPlan(
                List.of("a"), List.of(), job("a", "trap 'touch stopped; exit 1' TERM; sleep 600 & wait"));

        PlanResult execution = execute(silent, List.of(new PlanExecutor.Order(plan, OutputListener.NONE)))
                .get(0);

        assertThat(execution.findings()).extracting(Finding::code).containsExactly("node-lost");
        assertThat(a.root().resolve("stopped")).exists();
    }

    @Test
    void aProcessThatIgnoresTermIsKilledAndOnlyItsLaunchSaysSo() {
        limits = new LaunchLimits(limits.timeout(), Duration.ofSeconds(1));
        ServerCommand stubborn =
                new ServerCommand(job("b", "trap '' TERM; echo ready; sleep 600"), new ServerCommand.Prints("ready"));

        List<PlanResult> results = execute(
                Timeouts.USUAL,
                Stream.of(List.of(stubborn), List.<ServerCommand>of())
                        .map(servers -> new PlanExecutor.Order(
                                new LaunchPlan(HOSTS, servers, job("a", "true")), OutputListener.NONE))
                        .toList());

        assertThat(results).extracting(PlanResult::killed).containsExactly(true, false);
    }

    private PlanResult execute(LaunchPlan plan, OutputListener listener) {
        return execute(Timeouts.USUAL, List.of(new PlanExecutor.Order(plan, listener)))
                .get(0);
    }

    private List<PlanResult> execute(Timeouts timeouts, List<PlanExecutor.Order> orders) {
        try (PlanExecutor executor =
                new PlanExecutor(host -> (host.equals("a") ? a : b).remote(), limits, timeouts, cancellation)) {
            return executor.execute(orders);
        }
    }

    private static HostCommand job(String host, String script) {
        return new HostCommand(host, Map.of(), List.of("sh", "-c", script));
    }
}
