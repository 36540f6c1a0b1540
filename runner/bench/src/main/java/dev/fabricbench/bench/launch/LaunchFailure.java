package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.UnreachableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a launch ended before its main job did.
 *
 * @param lost the error of a host that dropped out
 */
public record LaunchFailure(Launch.Outcome outcome, Finding finding, Optional<UnreachableException> lost) {
    static final String SURVIVED = "process-survived";

    private LaunchFailure(Launch.Outcome outcome, Finding finding) {
        this(outcome, finding, Optional.empty());
    }

    static LaunchFailure timedOut(Duration timeout) {
        return new LaunchFailure(
                Launch.Outcome.TIMED_OUT,
                Finding.error(
                        "launch-timeout",
                        "The launch was stopped after its timeout of " + timeout.toSeconds() + " s.",
                        "Raise the step's timeout if the log shows progress; if not, a rank or a link hangs."));
    }

    static LaunchFailure neverReady(Job server, String awaited, Duration timeout) {
        return new LaunchFailure(
                Launch.Outcome.TIMED_OUT,
                Finding.error(
                                "launch-timeout",
                                "The server on " + server.host() + " did not print '" + awaited
                                        + "' within the timeout of " + timeout.toSeconds()
                                        + " s, so the client was not started.",
                                "Many programs hold their output back unless it goes to a terminal. Have the server flush"
                                        + " it, as with stdbuf -oL, or wait for its port instead.")
                        .shownBy(lastLines(server.output())));
    }

    static LaunchFailure serverDied(Job server) {
        return on(
                server.host(),
                Finding.error(
                                "server-died",
                                "The server on " + server.host() + " ended early, with exit code "
                                        + server.exitCode().orElseThrow() + ".",
                                "Its output is beside the launch's log. Above 128, the code is 128 plus the signal that ended it.")
                        .shownBy(lastLines(server.output())));
    }

    static LaunchFailure peerFailed(Job peer) {
        return on(
                peer.host(),
                Finding.error(
                                "program-failed",
                                "The program on " + peer.host() + " ended with exit code "
                                        + peer.exitCode().orElseThrow() + ".",
                                "Its output is beside the launch's log.")
                        .shownBy(lastLines(peer.output())));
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

    public static LaunchFailure lost(UnreachableException error) {
        return new LaunchFailure(Launch.Outcome.FAILED, lost(error.host()).finding(), Optional.of(error));
    }

    /** Whether the finding says that a host was lost or cannot do its part. */
    public static boolean liesOnOneHost(Finding finding) {
        return finding.code().equals("node-lost") || finding.code().equals("node-unusable");
    }

    static LaunchFailure unanswered(String host) {
        return lost(new UnreachableException(
                host,
                UnreachableException.Step.SESSION,
                "it did not answer when the launch was stopped",
                "Check whether it froze or left the network. If it still runs, it stops the launch by itself."));
    }

    /** The host answers, but cannot do its part. */
    public static LaunchFailure unusable(String host, String why) {
        return on(
                host, Finding.error("node-unusable", why, "Compare the node's image with the others', or replace it."));
    }

    /** For a process, as {@code PID NAME}, that outlived KILL. */
    static Finding survivor(String host, String process) {
        return Finding.error(
                        SURVIVED,
                        "Not even KILL ended " + process + " on " + host + ".",
                        "Such a process is stuck in a driver. Reboot the node.")
                .onHosts(List.of(host));
    }

    private static LaunchFailure on(String host, Finding finding) {
        return new LaunchFailure(Launch.Outcome.FAILED, finding.onHosts(List.of(host)));
    }

    private static List<String> lastLines(CapturedStream output) {
        List<String> lines =
                output.tail(2000).lines().filter(line -> !line.isBlank()).toList();
        return lines.subList(Math.max(0, lines.size() - 3), lines.size());
    }
}
