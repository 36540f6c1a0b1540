package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Python's operations on text, which count code points and know Unicode's spaces. */
public final class Texts {
    private static final String LINE_BREAKS = "\n\r\013\f\034\035\036\205\u2028\u2029";

    private Texts() {}

    public static String require(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw Python.expected("text", value);
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    public static List<String> characters(String text) {
        List<String> characters = new ArrayList<>(EvaluationLimits.items(text.length()));
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            characters.add(Character.toString(text.codePointAt(i)));
        }
        return characters;
    }

    public static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }

    public static String strip(String text) {
        return stripStart(stripEnd(text, null), null);
    }

    /** Removes the given characters from the start, or white space if they are null. */
    public static String stripStart(String text, @Nullable String characters) {
        int start = 0;
        while (start < text.length() && isAmong(text.codePointAt(start), characters)) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    public static String stripEnd(String text, @Nullable String characters) {
        int end = text.length();
        while (end > 0 && isAmong(text.codePointBefore(end), characters)) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    /** Splits at a separator, or at runs of white space if it is null. A negative limit is no limit. */
    public static List<String> split(String text, @Nullable String separator, long limit) {
        if (separator == null) {
            return words(text, limit);
        }
        if (separator.isEmpty()) {
            throw new TemplateException("the separator cannot be empty");
        }
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(separator);
                end >= 0 && parts.size() != limit;
                end = text.indexOf(separator, start)) {
            parts.add(text.substring(start, end));
            start = end + separator.length();
        }
        parts.add(text.substring(start));
        return parts;
    }

    public static List<String> splitFromEnd(String text, @Nullable String separator, long limit) {
        List<String> parts = new ArrayList<>();
        for (String part : split(reverse(text), separator == null ? null : reverse(separator), limit)) {
            parts.add(reverse(part));
        }
        Collections.reverse(parts);
        return parts;
    }

    /** Gives {@code str.splitlines()}. */
    public static List<String> lines(String text, boolean keepEnds) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && LINE_BREAKS.indexOf(text.charAt(end)) < 0) {
                end++;
            }
            int next = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
            lines.add(text.substring(start, keepEnds ? next : end));
            start = next;
        }
        return lines;
    }

    /** Joins the {@code str()} of each item. */
    public static String join(String separator, List<?> items) {
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < items.size(); i++) {
            EvaluationLimits.characters(joined.append(i == 0 ? "" : separator)
                    .append(Python.str(items.get(i)))
                    .length());
        }
        return joined.toString();
    }

    /** Replaces up to {@code limit} occurrences, or all if it is negative. */
    public static String replace(String text, String old, String replacement, long limit) {
        if (!old.isEmpty()) {
            return join(replacement, split(text, old, limit));
        }
        List<String> parts = new ArrayList<>(List.of(""));
        parts.addAll(characters(text));
        parts.add("");
        int gaps = (int) (limit < 0 ? parts.size() - 1 : Math.min(limit, parts.size() - 1));
        return join(replacement, parts.subList(0, gaps + 1)) + join("", parts.subList(gaps + 1, parts.size()));
    }

    public static String repeat(String text, long times) {
        int count = EvaluationLimits.characters(times);
        EvaluationLimits.characters((long) count * text.length());
        return text.repeat(count);
    }

    public static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    public static String capitalize(String text) {
        return text.isEmpty()
                ? text
                : Character.toString(Character.toTitleCase(text.codePointAt(0)))
                        + text.substring(text.offsetByCodePoints(0, 1)).toLowerCase(Locale.ROOT);
    }

    public static String center(String text, long width, String fill) {
        long missing = width - length(text);
        long left = missing / 2 + (missing & width & 1);
        return missing <= 0 ? text : repeat(fill, left) + text + repeat(fill, missing - left);
    }

    /** Tells whether text has letters, and all are in the given case. */
    public static boolean isInCase(String text, boolean upper) {
        String upperCase = text.toUpperCase(Locale.ROOT);
        String lowerCase = text.toLowerCase(Locale.ROOT);
        return !upperCase.equals(lowerCase) && text.equals(upper ? upperCase : lowerCase);
    }

    static int compare(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    private static List<String> words(String text, long limit) {
        List<String> words = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && !isSpace(text.charAt(end))) {
                end++;
            }
            if (end > start) {
                end = words.size() == limit ? text.length() : end;
                words.add(text.substring(start, end));
            }
            start = end + 1;
        }
        return words;
    }

    private static boolean isAmong(int c, @Nullable String characters) {
        return characters == null ? isSpace(c) : characters.indexOf(c) >= 0;
    }
}
