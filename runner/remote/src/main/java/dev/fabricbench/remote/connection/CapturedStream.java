package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one output stream. Past a mebibyte they move to a file that has no name, so that
 * nothing stays on disk however the runner ends.
 */
public final class CapturedStream {
    /** The most that {@link #bytes} and {@link #text} load. */
    public static final int LOADING_LIMIT = 64 << 20;

    private static final int MEMORY_LIMIT = 1 << 20;

    private byte[] memory = new byte[0];
    private @Nullable FileChannel spill;
    private long size;

    /** Returns an output that holds this text. */
    public static CapturedStream of(String text) {
        CapturedStream output = new CapturedStream();
        output.memory = text.getBytes(UTF_8);
        output.size = output.memory.length;
        return output;
    }

    /** Adds bytes that a command has written. */
    public synchronized void append(byte[] bytes, int offset, int length) throws IOException {
        if (spill == null && size + length > MEMORY_LIMIT) {
            Path file = Files.createTempFile("fabricbench-output-", "");
            spill = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            Channels.newOutputStream(spill).write(memory, 0, (int) size);
            memory = new byte[0];
        }
        if (spill != null) {
            Channels.newOutputStream(spill).write(bytes, offset, length);
        } else {
            if (size + length > memory.length) {
                memory = Arrays.copyOf(memory, Math.max((int) size + length, 2 * memory.length));
            }
            System.arraycopy(bytes, offset, memory, (int) size, length);
        }
        size += length;
    }

    public synchronized long size() {
        return size;
    }

    /** Returns all bytes, or throws {@link OutputTooLargeException}. */
    public synchronized byte[] bytes() {
        if (size > LOADING_LIMIT) {
            throw new OutputTooLargeException(size);
        }
        return read(0, (int) size);
    }

    /** Returns all bytes as UTF-8 text, or throws {@link OutputTooLargeException}. */
    public String text() {
        return new String(bytes(), UTF_8);
    }

    /** Returns the text of at most that many last bytes. */
    public synchronized String tail(int length) {
        int available = (int) Math.min(length, size);
        return new String(read(size - available, available), UTF_8);
    }

    /** Copies all bytes, however many. */
    public synchronized void writeTo(OutputStream target) throws IOException {
        for (long position = 0; position < size; position += MEMORY_LIMIT) {
            target.write(read(position, (int) Math.min(MEMORY_LIMIT, size - position)));
        }
    }

    private byte[] read(long position, int length) {
        if (spill == null) {
            return Arrays.copyOfRange(memory, (int) position, (int) position + length);
        }
        try {
            byte[] bytes = new byte[length];
            Channels.newInputStream(spill.position(position)).readNBytes(bytes, 0, length);
            spill.position(size);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
