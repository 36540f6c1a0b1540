package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.CommandResult;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Ends a launch before its main job has. */
final class LaunchFailure extends RuntimeException {
    private final Launch.Outcome outcome;
    private final transient Finding finding;

    private LaunchFailure(Launch.Outcome outcome, Finding finding) {
        super(finding.message());
        this.outcome = outcome;
        this.finding = finding;
    }

    static LaunchFailure timedOut(Duration timeout) {
        return new LaunchFailure(
                Launch.Outcome.TIMED_OUT,
                Finding.error(
                        "launch-timeout",
                        "The launch was stopped after its timeout of " + timeout.toSeconds() + " s.",
                        "Raise the step's timeout if the log shows progress; if not, a rank or a link hangs."));
    }

    static LaunchFailure serverDied(Watchdog server) {
        return on(
                server.host(),
                Finding.error(
                                "server-died",
                                "The server on " + server.host() + " ended early, with exit code "
                                        + server.exitCode().orElseThrow() + ".",
                                "Its output is beside the launch's log. Above 128, the code is 128 plus the signal that ended it.")
                        .shownBy(lastLines(server.output())));
    }

    static LaunchFailure portTaken(String host, int port) {
        return on(
                host,
                Finding.error(
                        "port-in-use",
                        "Something already listens on port " + port + " of " + host + ".",
                        "Stop it, or give the tool another port in its arguments."));
    }

    static LaunchFailure refused(HostCommand job, CommandResult result) {
        String why = lastLines(result.stderr()).stream()
                .reduce((earlier, later) -> later)
                .orElse("It ended with exit code " + result.exitCode() + ".");
        return on(
                job.host(),
                Finding.error(
                                "launch-refused",
                                "A check before the launch failed on " + job.host() + ". " + why,
                                "Mend what its output names, then run again.")
                        .shownBy(Stream.concat(lastLines(result.stdout()).stream(), lastLines(result.stderr()).stream())
                                .toList()));
    }

    static LaunchFailure lost(String host) {
        return on(
                host,
                Finding.error(
                        "node-lost",
                        "Contact with " + host + " was lost during the launch.",
                        "Check whether it rebooted, froze or left the network."));
    }

    private static LaunchFailure on(String host, Finding finding) {
        return new LaunchFailure(Launch.Outcome.FAILED, finding.onHosts(List.of(host)));
    }

    private static List<String> lastLines(CapturedStream output) {
        List<String> lines =
                output.tail(2000).lines().filter(line -> !line.isBlank()).toList();
        return lines.subList(Math.max(0, lines.size() - 3), lines.size());
    }

    Launch.Outcome outcome() {
        return outcome;
    }

    Finding finding() {
        return finding;
    }
}
