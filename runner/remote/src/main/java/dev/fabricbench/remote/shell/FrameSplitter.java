package dev.fabricbench.remote.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * Cuts a stream into frames. A frame is any bytes, ended by the byte 036, the shell's random mark,
 * a decimal number and a semicolon.
 */
final class FrameSplitter {
    private static final byte SEPARATOR = 0x1e;
    private static final int MOST_DIGITS = 9;

    /** Receives the frames, piece by piece. */
    interface Receiver {
        void data(byte[] bytes, int offset, int length);

        void end(int number);
    }

    private final byte[] prefix;
    private final Receiver receiver;
    /** What may turn out to be the end of the frame, and is held back until that is known. */
    private final byte[] held;

    private int heldCount;

    FrameSplitter(String mark, Receiver receiver) {
        this.prefix = ((char) SEPARATOR + mark).getBytes(US_ASCII);
        this.held = new byte[prefix.length + MOST_DIGITS];
        this.receiver = receiver;
    }

    void feed(byte[] bytes, int length) {
        int position = 0;
        while (position < length) {
            if (heldCount == 0 && bytes[position] != SEPARATOR) {
                position = passData(bytes, position, length);
            } else if (continuesEnding(bytes[position])) {
                held[heldCount++] = bytes[position++];
            } else if (heldCount > prefix.length && bytes[position] == ';') {
                int number = Integer.parseInt(new String(held, prefix.length, heldCount - prefix.length, US_ASCII));
                heldCount = 0;
                position++;
                receiver.end(number);
            } else {
                receiver.data(held, 0, heldCount);
                heldCount = 0;
            }
        }
    }

    /** Passes on everything before the next possible ending, and returns where that begins. */
    private int passData(byte[] bytes, int start, int length) {
        int end = start + 1;
        while (end < length && !(bytes[end] == SEPARATOR && (end + 1 == length || bytes[end + 1] == prefix[1]))) {
            end++;
        }
        receiver.data(bytes, start, end - start);
        return end;
    }

    private boolean continuesEnding(byte next) {
        return heldCount < prefix.length
                ? next == prefix[heldCount]
                : heldCount < held.length && next >= '0' && next <= '9';
    }
}
