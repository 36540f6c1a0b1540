package dev.fabricbench.remote.cancel;

import java.util.function.LongConsumer;

/** Text whose reading a guard can end by throwing, which is the one way to stop a regular expression that backtracks. */
public final class GuardedText implements CharSequence {
    private static final int READS_BETWEEN_LOOKS = 4096;

    private final String text;
    private final LongConsumer guard;
    private long reads;

    /** From time to time, the guard is told how many characters have been read. */
    public GuardedText(String text, LongConsumer guard) {
        this.text = text;
        this.guard = guard;
    }

    @Override
    public char charAt(int index) {
        if (++reads % READS_BETWEEN_LOOKS == 0) {
            guard.accept(reads);
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
