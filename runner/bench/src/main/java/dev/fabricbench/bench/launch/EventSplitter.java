package dev.fabricbench.bench.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.Consumer;

/** Takes the events out of a watchdog's output. It passes bytes as Latin-1 text, which keeps every one as it is. */
final class EventSplitter {
    private static final char SEPARATOR = 0x1e;

    private final String prefix;
    private final Consumer<String> events;
    private final Consumer<String> output;

    /** What may turn out to be an event, and is held back until that is known. */
    private String held = "";

    EventSplitter(String step, Consumer<String> events, Consumer<String> output) {
        this.prefix = SEPARATOR + step + " ";
        this.events = events;
        this.output = output;
    }

    void feed(byte[] bytes) {
        String text = held + new String(bytes, ISO_8859_1);
        int position = 0;
        int start = text.indexOf(prefix);
        while (start >= 0 && text.indexOf('\n', start) >= 0) {
            pass(text.substring(position, start));
            position = text.indexOf('\n', start) + 1;
            events.accept(text.substring(start + prefix.length(), position - 1));
            start = text.indexOf(prefix, position);
        }
        int undecided = start >= 0 ? start : text.lastIndexOf(SEPARATOR);
        if (start < 0 && (undecided < position || !prefix.startsWith(text.substring(undecided)))) {
            undecided = text.length();
        }
        pass(text.substring(position, undecided));
        held = text.substring(undecided);
    }

    private void pass(String bytes) {
        if (!bytes.isEmpty()) {
            output.accept(bytes);
        }
    }
}
