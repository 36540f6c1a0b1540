package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.RemoteProcess;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.UnreachableException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The runner's end of watchdog.sh, which runs a job on a node and stops the launch's processes there. */
final class Watchdog {
    /** Long enough for a runner that stumbles; one that dies closes the channel, which is noticed at once. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    /** Lets the runner's own timeout come first, and covers a slow node after KILL. */
    private static final Duration MARGIN = Duration.ofSeconds(15);

    private static final Script SCRIPT = Script.resource(Watchdog.class, "processes.sh", "watchdog.sh");
    private static final String EVENT = "fabricbench-event ";

    private final RemoteHost remote;
    private final LaunchLimits limits;
    private final CapturedStream output = new CapturedStream();
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final List<String> killed = new CopyOnWriteArrayList<>();
    private final List<String> survivors = new CopyOnWriteArrayList<>();
    private final RemoteProcess process;

    /** Starts the words, if there are any, and shows their output to the listener. */
    Watchdog(
            RemoteHost remote,
            String launch,
            LaunchLimits limits,
            List<String> words,
            OutputListener listener,
            Cancellation cancellation) {
        this.remote = remote;
        this.limits = limits;
        List<String> arguments = new ArrayList<>(List.of(launch));
        Stream.of(limits.timeout().plus(MARGIN), SILENCE, limits.grace())
                .forEach(duration -> arguments.add(Long.toString(duration.toSeconds())));
        arguments.addAll(words);
        OutputListener events = OutputListener.lines(this::event);
        OutputStream kept = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                write(new byte[] {(byte) next}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                output.append(bytes, offset, length);
            }
        };
        Command command = SCRIPT.call(arguments)
                .withStdoutTo(kept)
                .withListener((origin, bytes) ->
                        (origin == OutputListener.Origin.STDOUT ? listener : events).output(origin, bytes));
        this.process = remote.start(command, cancellation);
    }

    String host() {
        return remote.name();
    }

    /** What the job has printed, on both streams. */
    CapturedStream output() {
        return output;
    }

    Optional<Integer> exitCode() {
        return exit.isDone() ? Optional.of(exit.join()) : Optional.empty();
    }

    boolean exitsWithin(Duration limit, Cancellation cancellation) {
        return Background.finishes(exit, limit, cancellation);
    }

    /** Whether the watchdog itself has ended, or its node was lost. */
    boolean isGone() {
        return process.waitFor(Duration.ZERO, new Cancellation());
    }

    void beat() {
        Background.attempt(() -> {
            process.stdin().write('.');
            process.stdin().flush();
        });
    }

    /** Stops what is left of the launch on the node, and returns the error if the node did not confirm it. */
    Optional<UnreachableException> release() {
        Background.attempt(() -> process.stdin().close());
        try (process) {
            if (!process.waitFor(limits.grace().plus(MARGIN), new Cancellation())) {
                return Optional.of(
                        new UnreachableException(
                                host(),
                                UnreachableException.Step.SESSION,
                                "it did not answer when the launch was stopped",
                                "Check whether it froze or left the network. If it still runs, it stops the launch by itself."));
            }
            process.await(new Cancellation());
            return Optional.empty();
        } catch (UnreachableException lost) {
            return Optional.of(lost);
        }
    }

    /** The processes that needed KILL, as {@code PID NAME}. */
    List<String> killed() {
        return List.copyOf(killed);
    }

    /** Those that not even KILL ended. */
    List<String> survivors() {
        return List.copyOf(survivors);
    }

    private void event(String line) {
        String[] parts = line.startsWith(EVENT) ? line.substring(EVENT.length()).split(" ", 2) : new String[0];
        if (parts.length == 2) {
            switch (parts[0]) {
                case "exit" -> exit.complete(Integer.valueOf(parts[1]));
                case "killed" -> killed.add(parts[1]);
                case "survived" -> survivors.add(parts[1]);
                default -> {}
            }
        }
    }
}
