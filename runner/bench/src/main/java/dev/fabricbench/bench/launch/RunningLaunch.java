package dev.fabricbench.bench.launch;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One launch on its way through its plan. It is driven by events, so that a round needs no thread for each. */
final class RunningLaunch {
    /** Starts a job on its node. */
    interface Starter {
        void start(Job job, boolean main, Optional<Integer> port);
    }

    private final String name;
    private final LaunchPlan plan;
    private final OutputListener listener;
    private final Starter starter;
    private final List<Job> servers = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final StringBuilder epilogue = new StringBuilder();
    private @Nullable Job main;
    private Instant started = Instant.now();
    private long startNanos = System.nanoTime();
    private long endNanos;
    private Launch.@Nullable Outcome outcome;
    private Optional<Integer> exitCode = Optional.empty();
    private Optional<UnreachableException> lost = Optional.empty();
    private boolean killed;

    RunningLaunch(String name, LaunchPlan plan, OutputListener listener, Starter starter) {
        this.name = name;
        this.plan = plan;
        this.listener = listener;
        this.starter = starter;
    }

    LaunchPlan plan() {
        return plan;
    }

    OutputListener listener() {
        return listener;
    }

    void begin() {
        started = Instant.now();
        startNanos = System.nanoTime();
        startNext();
    }

    boolean hasBegun() {
        return main != null || !servers.isEmpty();
    }

    /** Takes in what a watchdog has said of one of its jobs. */
    void heard(WatchdogEvent event) {
        int number = Integer.parseInt(event.subject().substring(name.length() + 1));
        Job job = number < servers.size() ? servers.get(number) : requireNonNull(main);
        boolean awaited = outcome == null && main == null && number == servers.size() - 1;
        switch (event.kind()) {
            case EXIT -> exited(job, awaited, Integer.parseInt(event.detail()), event.nanos());
            case TAKEN -> {
                job.exited(0);
                fail(LaunchFailure.portTaken(job.host(), port(number).orElseThrow()));
            }
            case LATE, KILLED, SURVIVED, STOPPED, GONE -> {}
            case READY, OUTPUT -> {
                if (awaited && (event.kind() == WatchdogEvent.Kind.READY || saysItIsReady(number))) {
                    startNext();
                }
            }
        }
    }

    /** The first cause stands. */
    synchronized void fail(LaunchFailure failure) {
        if (outcome == null) {
            end(failure.outcome(), System.nanoTime());
            findings.add(failure.finding());
            lost = failure.lost();
        }
    }

    void timeOut(Duration timeout) {
        int last = servers.size() - 1;
        fail(
                main == null && last >= 0 && plan.servers().get(last).readiness() instanceof ServerCommand.Prints prints
                        ? LaunchFailure.neverReady(servers.get(last), prints.text(), timeout)
                        : LaunchFailure.timedOut(timeout));
    }

    void interrupt() {
        if (outcome == null) {
            end(Launch.Outcome.INTERRUPTED, System.nanoTime());
        }
    }

    /** A tool often fails before the connection does, so a loss also explains a launch that has failed already. */
    void lose(LaunchFailure loss) {
        fail(loss);
        lost = lost.or(loss::lost);
        if (!succeeded() && outcome != Launch.Outcome.INTERRUPTED && !findings.contains(loss.finding())) {
            findings.add(loss.finding());
        }
    }

    boolean hasEnded() {
        return outcome != null;
    }

    boolean succeeded() {
        return outcome == Launch.Outcome.SUCCEEDED;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Whether there is nothing more to wait for. One side gets a moment to follow the other, and to say why. */
    boolean isOver(Duration farewell) {
        if (outcome == null) {
            return false;
        }
        boolean waits = exitCode.isPresent()
                ? plan.after().isEmpty()
                : servers.stream().anyMatch(server -> server.exitCode().orElse(0) != 0);
        return !waits
                || lost.isPresent()
                || running().findAny().isEmpty()
                || System.nanoTime() - endNanos >= farewell.toNanos();
    }

    /** The jobs that have been started and have not ended. */
    Stream<Job> running() {
        return Stream.concat(servers.stream(), Stream.ofNullable(main))
                .filter(job -> job.exitCode().isEmpty());
    }

    void neededKill() {
        killed = true;
    }

    void note(Finding finding) {
        findings.add(finding);
    }

    /** Adds what a job after the main one has printed. */
    void printedAfterwards(String text) {
        epilogue.append(text);
    }

    PlanResult result(boolean cancelled) {
        // Whoever signalled the runner may have reached the ranks first, as scancel can.
        boolean interrupted = cancelled && outcome == Launch.Outcome.FAILED;
        return new PlanResult(
                interrupted ? Launch.Outcome.INTERRUPTED : requireNonNull(outcome),
                started,
                Duration.ofNanos(Math.max(0, endNanos - startNanos)),
                exitCode,
                killed,
                (main == null ? "" : main.text()) + epilogue,
                servers.stream()
                        .map(server -> new PlanResult.ServerOutput(server.host(), server.text()))
                        .toList(),
                findings.stream()
                        .filter(finding -> !interrupted
                                || !finding.isError()
                                || finding.code().equals(LaunchFailure.SURVIVED))
                        .toList(),
                lost);
    }

    private void exited(Job job, boolean awaited, int code, long nanos) {
        job.exited(code);
        if (job.lacksProgram()) {
            fail(LaunchFailure.unusable(
                    job.host(),
                    job.host() + " cannot start the program: " + job.text().strip()));
        } else if (isPeer(job) && code != 0) {
            fail(LaunchFailure.peerFailed(job));
        } else if (job.equals(main) || isPeer(job)) {
            if (outcome == null && (code != 0 || running().noneMatch(other -> other.equals(main) || isPeer(other)))) {
                exitCode = Optional.of(code);
                end(code == 0 ? Launch.Outcome.SUCCEEDED : Launch.Outcome.FAILED, nanos);
            }
        } else if (code != 0 || awaited) {
            // A client whose server is gone may wait for ever.
            fail(LaunchFailure.serverDied(job));
        }
    }

    private void startNext() {
        int number = servers.size();
        if (number < plan.servers().size()) {
            Job server = new Job(name + "." + number, plan.servers().get(number).job(), OutputListener.NONE);
            servers.add(server);
            starter.start(server, false, port(number));
            if (isPeer(server)) {
                startNext();
            }
        } else {
            main = new Job(name + "." + number, plan.main(), listener);
            starter.start(main, true, Optional.empty());
        }
    }

    private boolean isPeer(Job job) {
        int number = servers.indexOf(job);
        return number >= 0 && plan.servers().get(number).readiness() instanceof ServerCommand.Peer;
    }

    private Optional<Integer> port(int server) {
        return plan.servers().get(server).readiness() instanceof ServerCommand.Listens listens
                ? Optional.of(listens.port())
                : Optional.empty();
    }

    private boolean saysItIsReady(int server) {
        return plan.servers().get(server).readiness() instanceof ServerCommand.Prints prints
                && servers.get(server).text().contains(prints.text());
    }

    private void end(Launch.Outcome how, long nanos) {
        outcome = how;
        endNanos = nanos;
    }
}
