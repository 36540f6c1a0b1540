package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Gathers chunks of output into lines. */
final class LineListener implements OutputListener {
    private static final int LONGEST_LINE = 64 * 1024;

    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final Consumer<String> consumer;

    LineListener(Consumer<String> consumer) {
        this.consumer = consumer;
    }

    @Override
    public synchronized void output(Origin origin, byte[] bytes) {
        ByteArrayOutputStream line = unfinishedLine(origin);
        for (byte next : bytes) {
            if (next != '\n') {
                line.write(next);
            }
            if (next == '\n' || line.size() == LONGEST_LINE) {
                finish(line);
            }
        }
    }

    @Override
    public synchronized void end(Origin origin) {
        if (unfinishedLine(origin).size() > 0) {
            finish(unfinishedLine(origin));
        }
    }

    private ByteArrayOutputStream unfinishedLine(Origin origin) {
        return origin == Origin.STDOUT ? stdout : stderr;
    }

    private void finish(ByteArrayOutputStream line) {
        consumer.accept(line.toString(UTF_8).stripTrailing());
        line.reset();
    }
}
