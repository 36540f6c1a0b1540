package dev.fabricbench.bench.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.RemoteProcess;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.connection.UnreachableException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The runner's end of watchdog.sh, which runs a step's jobs on one node, over one channel, and stops them there. */
final class Watchdog {
    private static final Script SCRIPT = Script.resource(Watchdog.class, "processes.sh", "ports.sh", "watchdog.sh");

    /** Fits the buffers of any pipe or socket, so that writing it cannot block. */
    private static final int SMALL_REQUEST = 16 * 1024;

    private final String host;
    private final WatchdogOutput output;
    private final RemoteProcess process;
    private final StringBuilder unsent = new StringBuilder();
    private boolean sending;
    private boolean hungUp;

    Watchdog(
            RemoteHost remote,
            String step,
            Duration silence,
            Duration grace,
            Consumer<WatchdogEvent> events,
            Cancellation cancellation) {
        this.host = remote.name();
        this.output = new WatchdogOutput(host, step, events);
        Command command = SCRIPT.call(step, seconds(silence), seconds(grace))
                .withStdoutTo(OutputStream.nullOutputStream())
                .withListener(output);
        this.process = remote.start(command, cancellation);
    }

    /** Has the node stop the round by itself after that time. */
    void guard(String round, Duration deadline) {
        output.forgetJobs();
        request(List.of("guard", round, seconds(deadline)));
    }

    /**
     * Starts a job.
     *
     * @param direct whether it may write straight to the channel, as only one job at a time can
     * @param port on which it is to listen
     */
    void start(Job job, boolean direct, Optional<Integer> port) {
        output.expect(job, direct);
        List<String> words = new ArrayList<>(List.of(
                "start",
                job.name(),
                direct ? "direct" : "relayed",
                port.map(number -> HexFormat.of().withUpperCase().toHexDigits(number.shortValue()))
                        .orElse("-")));
        words.addAll(job.command().withEnvironment());
        request(words);
    }

    /** Stops what is left of the round. */
    void stop(boolean jobsRun) {
        request(List.of("stop", jobsRun ? "busy" : "idle"));
    }

    void beat() {
        request(List.of());
        flush();
    }

    /** Sends the requests. Long ones go from another thread, since a node that is frozen must not hold up the others. */
    void flush() {
        boolean small;
        synchronized (this) {
            if (sending || unsent.isEmpty()) {
                return;
            }
            sending = true;
            small = unsent.length() <= SMALL_REQUEST;
        }
        if (small) {
            Background.quietly(this::send);
        } else {
            Background.attempt(this::send);
        }
    }

    /** Ends the watchdog. Unless its last round is known to be stopped, it looks for processes once more. */
    void hangUp(boolean finished) {
        synchronized (this) {
            request(finished ? List.of("leave", "finished") : List.of());
            hungUp = true;
        }
        flush();
    }

    /** Whether the watchdog itself has ended, or its node was lost. */
    boolean isGone() {
        return endsWithin(Duration.ZERO);
    }

    boolean endsWithin(Duration limit) {
        return process.waitFor(limit, new Cancellation());
    }

    /** Why it is gone. */
    LaunchFailure failure() {
        try {
            CommandResult result = process.await(new Cancellation());
            String complaint = result.stderr().tail(1000).strip();
            return complaint.contains("not found")
                    ? LaunchFailure.unusable(host, host + " cannot guard a launch: " + complaint)
                    : LaunchFailure.lost(host);
        } catch (UnreachableException lost) {
            return LaunchFailure.lost(lost);
        }
    }

    void close() {
        process.close();
    }

    private synchronized void request(List<String> words) {
        unsent.append(ShellWords.join(words).replace("\n", "'\"$newline\"'")).append('\n');
    }

    /** After a failure nothing more is sent, and the reading side notices the loss. */
    private void send() throws IOException {
        for (String text = takeUnsent(); !text.isEmpty(); text = takeUnsent()) {
            process.stdin().write(text.getBytes(UTF_8));
            process.stdin().flush();
        }
        if (isHungUp()) {
            process.stdin().close();
        }
    }

    private synchronized String takeUnsent() {
        String text = unsent.toString();
        unsent.setLength(0);
        sending = !text.isEmpty();
        return text;
    }

    private synchronized boolean isHungUp() {
        return hungUp && !sending;
    }

    private static String seconds(Duration duration) {
        return Long.toString(Math.max(1, duration.toSeconds()));
    }
}
