package dev.fabricbench.remote.shell;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads one output stream of a shell, and hands each frame to whoever asked for it. */
final class FramedStream implements FrameSplitter.Receiver {
    /** Takes the bytes of one frame. */
    interface Sink {
        Sink DISCARD = (bytes, offset, length) -> {};

        void write(byte[] bytes, int offset, int length) throws IOException;

        default void end() {}
    }

    /** sshj asks for more data at every read, so a slow sink holds the sender back only if a read takes all that waits. */
    private static final int LARGEST_READ = 4 << 20;

    private record Frame(Sink sink, CompletableFuture<Integer> number) {}

    private final Queue<Frame> expected = new ArrayDeque<>();
    private boolean ended;

    /** Reads until the stream ends, then fails the frames that never came. */
    void pump(InputStream stream, String mark) throws IOException {
        FrameSplitter splitter = new FrameSplitter(mark, this);
        byte[] buffer = new byte[32 * 1024];
        try {
            for (int length = stream.read(buffer); length >= 0; length = stream.read(buffer)) {
                splitter.feed(buffer, length);
                if (length == buffer.length && length < LARGEST_READ) {
                    buffer = new byte[2 * length];
                }
            }
        } finally {
            abandon();
        }
    }

    /** Claims the next frame. The result is its number, or an {@link EOFException} if the stream ends first. */
    synchronized CompletableFuture<Integer> expect(Sink sink) {
        if (ended) {
            return CompletableFuture.failedFuture(new EOFException());
        }
        Frame frame = new Frame(sink, new CompletableFuture<>());
        expected.add(frame);
        return frame.number();
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized void abandon() {
        ended = true;
        for (Frame frame = expected.poll(); frame != null; frame = expected.poll()) {
            frame.sink().end();
            frame.number().completeExceptionally(new EOFException());
        }
    }

    @Override
    public void data(byte[] bytes, int offset, int length) {
        Frame frame = current();
        if (frame == null || frame.number().isDone()) {
            return;
        }
        try {
            frame.sink().write(bytes, offset, length);
        } catch (IOException | RuntimeException e) {
            frame.number().completeExceptionally(e);
        }
    }

    @Override
    public synchronized void end(int number) {
        Frame frame = expected.poll();
        if (frame != null) {
            frame.sink().end();
            frame.number().complete(number);
        }
    }

    private synchronized @Nullable Frame current() {
        return expected.peek();
    }
}
