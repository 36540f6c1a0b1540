package dev.fabricbench.remote.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The one place where text becomes words of a POSIX shell, and words become text. */
public final class ShellWords {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+:,./-][A-Za-z0-9_@%+=:,./-]*");
    private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*\\+?=.*");

    private ShellWords() {}

    /**
     * Returns a word that a shell reads as exactly this text.
     *
     * @throws IllegalArgumentException if the text has a NUL character, which no word can hold
     */
    public static String quote(String text) {
        if (PLAIN.matcher(text).matches() && !ASSIGNMENT.matcher(text).matches()) {
            return text;
        }
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("a NUL character cannot be passed to a command");
        }
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** Quotes each word, and separates them with spaces. */
    public static String join(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }

    /** Returns a word from which {@code printf %b} prints exactly these bytes. */
    public static String quoteBytes(byte[] bytes) {
        StringBuilder word = new StringBuilder(bytes.length + 2).append('\'');
        for (byte value : bytes) {
            if (value == '\n' || (value >= ' ' && value <= '~' && value != '\'' && value != '\\')) {
                word.append((char) value);
            } else {
                word.append("\\0").append(value >> 6 & 3).append(value >> 3 & 7).append(value & 7);
            }
        }
        return word.append('\'').toString();
    }

    /**
     * Splits a line at spaces outside quotes and expands nothing, like Python's {@code shlex.split}.
     *
     * @throws IllegalArgumentException if a quote is left open or the line ends in a backslash
     */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char openQuote = 0;
        for (int i = 0; i < line.length(); i++) {
            char next = line.charAt(i);
            if (openQuote == 0 && " \t\r\n".indexOf(next) >= 0) {
                if (inWord) {
                    words.add(word.toString());
                    word.setLength(0);
                }
                inWord = false;
                continue;
            }
            inWord = true;
            if (next == '\\' && openQuote != '\'') {
                if (++i == line.length()) {
                    throw new IllegalArgumentException("the line ends in a backslash");
                }
                char escaped = line.charAt(i);
                if (openQuote == '"' && escaped != '"' && escaped != '\\') {
                    word.append('\\');
                }
                word.append(escaped);
            } else if (openQuote == 0 && (next == '\'' || next == '"')) {
                openQuote = next;
            } else if (openQuote != 0 && next == openQuote) {
                openQuote = 0;
            } else {
                word.append(next);
            }
        }
        if (openQuote != 0) {
            throw new IllegalArgumentException("the quote " + openQuote + " is never closed");
        }
        if (inWord) {
            words.add(word.toString());
        }
        return List.copyOf(words);
    }
}
