package dev.fabricbench.remote.connection;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.IOException;
import java.nio.file.Path;

/** The machine that the runner is on. Commands start in the given directory. */
public record LocalEndpoint(String host, Path directory) implements Endpoint, Transport {
    @Override
    public Transport newTransport() {
        return this;
    }

    @Override
    public Channel open(Cancellation cancellation) {
        try {
            return new ProcessChannel(new ProcessBuilder("/bin/sh")
                    .directory(directory.toAbsolutePath().toFile())
                    .start());
        } catch (IOException e) {
            throw explain(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public UnreachableException explain(String stderr) {
        return new UnreachableException(
                host,
                UnreachableException.Step.CONNECT,
                "the local shell did not start: " + stderr,
                "Check that /bin/sh runs in " + directory + ".");
    }
}
