package dev.fabricbench.bench.launch;

import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.CapturedStream;
import dev.fabricbench.remote.connection.OutputListener;
import java.util.Optional;

/** One command of a launch on its node, with what it has printed on both streams. */
final class Job {
    private final String name;
    private final HostCommand command;
    private final OutputListener listener;
    private final CapturedStream output = new CapturedStream();
    private Optional<Integer> exitCode = Optional.empty();

    Job(String name, HostCommand command, OutputListener listener) {
        this.name = name;
        this.command = command;
        this.listener = listener;
    }

    String name() {
        return name;
    }

    HostCommand command() {
        return command;
    }

    String host() {
        return command.host();
    }

    CapturedStream output() {
        return output;
    }

    String text() {
        return output.tail(CapturedStream.LOADING_LIMIT);
    }

    Optional<Integer> exitCode() {
        return exitCode;
    }

    void exited(int code) {
        exitCode = Optional.of(code);
    }

    /** Called from the connection's thread. Output that no longer fits the disk still reaches the listener. */
    void printed(byte[] bytes) {
        Background.quietly(() -> output.append(bytes, 0, bytes.length));
        listener.output(OutputListener.Origin.STDOUT, bytes);
    }

    /** Whether its program could not be started, in the words and with the codes of env and taskset. */
    boolean lacksProgram() {
        return exitCode.filter(code -> code == 126 || code == 127).isPresent()
                && output.size() < 1000
                && text().matches("(?s)(env|taskset): .*");
    }
}
