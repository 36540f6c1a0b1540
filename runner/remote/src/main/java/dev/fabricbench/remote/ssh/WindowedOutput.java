package dev.fabricbench.remote.ssh;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;
import net.schmizz.sshj.connection.channel.Channel;

/**
 * Writes to a channel no more than the server has room for. sshj waits for room while holding a
 * lock that its reader needs to close the channel, which would stall the whole connection.
 */
final class WindowedOutput extends OutputStream {
    private static final long FIRST_PAUSE_NANOS = 500_000;
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    private final Channel channel;
    private final OutputStream output;

    /** sshj encrypts a packet in the stream's own buffer, and leaves that unusable if the packet cannot be sent. */
    private boolean broken;

    WindowedOutput(Channel channel) {
        this.channel = channel;
        this.output = channel.getOutputStream();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (broken) {
            throw new IOException("an earlier write to the channel has failed");
        }
        int written = 0;
        while (written < length) {
            int piece = (int) Math.min(length - written, awaitRoom());
            try {
                output.write(bytes, offset + written, piece);
                output.flush();
            } catch (IOException e) {
                broken = true;
                throw e;
            }
            written += piece;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            output.close();
        } catch (IndexOutOfBoundsException e) {
            // Closing flushes that buffer. The lock of write cannot guard this, as sshj's reader must not wait for it.
            throw new IOException("a write to the channel has failed", e);
        }
    }

    private long awaitRoom() throws IOException {
        for (long pause = FIRST_PAUSE_NANOS; channel.getRemoteWinSize() == 0; pause += pause / 4) {
            if (!channel.isOpen()) {
                throw new IOException("the channel is closed");
            }
            pause = Math.min(pause, LONGEST_PAUSE_NANOS);
            LockSupport.parkNanos(pause);
        }
        return channel.getRemoteWinSize();
    }
}
