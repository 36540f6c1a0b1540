package dev.fabricbench.bench.tool.custom;

import java.time.Duration;

/** Text that can be read only until a deadline, which is the one way to stop a regular expression that backtracks. */
final class TimedText implements CharSequence {
    private static final int READS_BETWEEN_LOOKS = 4096;

    private final String text;
    private final long deadline;
    private int reads;

    /** Thrown by a read after the deadline. */
    static final class Expired extends RuntimeException {}

    TimedText(String text, Duration limit) {
        this.text = text;
        this.deadline = System.nanoTime() + limit.toNanos();
    }

    @Override
    public char charAt(int index) {
        if (++reads % READS_BETWEEN_LOOKS == 0 && System.nanoTime() - deadline > 0) {
            throw new Expired();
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
