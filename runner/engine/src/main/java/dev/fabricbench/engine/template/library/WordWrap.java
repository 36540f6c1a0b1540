package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Wraps text where Python's textwrap does: at spaces, and after a hyphen between two words. */
record WordWrap(int width, boolean breaksLongWords, boolean breaksAtHyphens) {
    private static final String AT_SPACES = "(?<=\\s)(?=\\S)|(?<=\\S)(?=\\s)";
    private static final String AT_HYPHENS = "|(?<=L{2}-|L-L-)(?=L-?L)|(?<=P)(?=-{2,}\\w)|(?<=P-{2,9})(?=\\w)"
            .replace("L", "[\\p{L}_]")
            .replace("P", "[\\w!\"'&.,?]");

    String wrap(String text, String separator) {
        if (width <= 0) {
            throw new TemplateException("the width must be above 0");
        }
        Pattern breaks = Pattern.compile(AT_SPACES + (breaksAtHyphens ? AT_HYPHENS : ""));
        List<String> paragraphs = new ArrayList<>();
        for (String line : Texts.lines(text, false)) {
            paragraphs.add(String.join(separator, lines(new ArrayDeque<>(List.of(breaks.split(line, -1))))));
        }
        return String.join(separator, paragraphs);
    }

    private List<String> lines(Deque<String> chunks) {
        List<String> lines = new ArrayList<>();
        while (!chunks.isEmpty()) {
            if (!lines.isEmpty() && chunks.getFirst().isBlank()) {
                chunks.removeFirst();
            }
            Deque<String> line = takeLine(chunks);
            if (!line.isEmpty() && line.getLast().isBlank()) {
                line.removeLast();
            }
            if (!line.isEmpty()) {
                lines.add(String.join("", line));
            }
        }
        return lines;
    }

    private Deque<String> takeLine(Deque<String> chunks) {
        Deque<String> line = new ArrayDeque<>();
        int room = width;
        while (!chunks.isEmpty() && Texts.length(chunks.getFirst()) <= room) {
            room -= Texts.length(chunks.getFirst());
            line.add(chunks.removeFirst());
        }
        if (!chunks.isEmpty() && Texts.length(chunks.getFirst()) > width && (breaksLongWords || line.isEmpty())) {
            String word = chunks.removeFirst();
            int end = breaksLongWords ? endOfPart(word, word.offsetByCodePoints(0, room)) : word.length();
            line.add(word.substring(0, end));
            if (end < word.length()) {
                chunks.addFirst(word.substring(end));
            }
        }
        return line;
    }

    private int endOfPart(String word, int room) {
        int hyphen = word.lastIndexOf('-', room - 1);
        return breaksAtHyphens && hyphen > 0 && !word.substring(0, hyphen).matches("-*") ? hyphen + 1 : room;
    }
}
