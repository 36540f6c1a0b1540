package dev.fabricbench.remote.ssh;

import dev.fabricbench.remote.connection.Background;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** The bytes to and from a server, over a socket or through a bastion. */
final class SshStreams {
    private final AtomicBoolean heard = new AtomicBoolean();
    private final InputStream input;
    private final OutputStream output;
    private final Closeable carrier;

    SshStreams(InputStream input, OutputStream output, Closeable carrier) {
        this.output = output;
        this.carrier = carrier;
        this.input = new FilterInputStream(input) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                heard.set(true);
                return count;
            }
        };
    }

    InputStream input() {
        return input;
    }

    OutputStream output() {
        return output;
    }

    /** Says whether anything has arrived since this was last asked. */
    boolean hasHeard() {
        return heard.getAndSet(false);
    }

    /** Never blocks, and frees every thread that reads or writes. */
    void cut() {
        Background.quietly(carrier::close);
    }
}
