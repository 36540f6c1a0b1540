package dev.fabricbench.engine.playbook;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the short form of arguments: {@code src=a dest="b c"}, or a command with a few such pairs in it. */
public final class KeyValues {
    /** The key of the text that is no pair. */
    public static final String FREE_FORM = "_raw_params";

    private static final Set<String> COMMAND_OPTIONS =
            Set.of("creates", "removes", "chdir", "executable", "stdin", "stdin_add_newline", "strip_empty_ends");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|[\\\\'\"abfnrtv])");
    private static final Pattern EQUALS_SIGN = Pattern.compile("(?<=[^\\\\])=");

    private static final Pattern LONE_INDENT = Pattern.compile("\n (?! )");

    private KeyValues() {}

    public static Map<String, @Nullable Object> parse(String text) {
        return parse(text, key -> true);
    }

    /** Takes only the options of command and shell as pairs, so that {@code A=1 make} stays a command. */
    public static Map<String, @Nullable Object> parseCommand(String text) {
        return parse(text, COMMAND_OPTIONS::contains);
    }

    private static Map<String, @Nullable Object> parse(String text, Predicate<String> isOption) {
        Map<String, @Nullable Object> pairs = new LinkedHashMap<>();
        StringBuilder rest = new StringBuilder();
        boolean afterPair = false;
        for (Word word : words(text)) {
            // The space after a pair goes with the pair.
            String gap = !afterPair
                    ? word.gap()
                    : rest.isEmpty()
                                    || rest.charAt(rest.length() - 1) == '\n'
                                    || word.text().isEmpty()
                            ? ""
                            : " ";
            Matcher sign = EQUALS_SIGN.matcher(word.text());
            afterPair = sign.find() && isOption.test(word.text().substring(0, sign.start()));
            if (afterPair) {
                pairs.put(
                        word.text().substring(0, sign.start()),
                        unquote(unescape(word.text().substring(sign.end()))));
                rest.append(rest.isEmpty() ? "" : gap.replaceFirst(" $", ""));
            } else {
                rest.append(rest.isEmpty() ? "" : gap).append(word.text());
            }
        }
        if (!rest.toString().isBlank()) {
            pairs.put(FREE_FORM, rest.toString());
        }
        return pairs;
    }

    private record Word(String gap, String text) {}

    /** Splits at spaces and line ends that are outside quotes and Jinja's brackets. */
    private static List<Word> words(String text) {
        List<Word> words = new ArrayList<>();
        int position = 0;
        while (position < text.length()) {
            int start = position;
            while (start < text.length() && isGap(text.charAt(start))) {
                start++;
            }
            // Ansible drops an indent of exactly one space.
            String gap = LONE_INDENT.matcher(text.substring(position, start)).replaceAll("\n");
            int end = endOfWord(text, start);
            if (text.startsWith("\\\n", start)) {
                end = start + 2; // A lone backslash joins two lines.
                words.add(new Word(text.startsWith(" ", end) ? gap.replaceFirst(" $", "") : gap, ""));
            } else {
                words.add(new Word(gap, text.substring(start, end)));
            }
            position = end;
        }
        return words;
    }

    private static int endOfWord(String text, int start) {
        char quote = 0;
        int brackets = 0;
        int position = start;
        for (; position < text.length(); position++) {
            char next = text.charAt(position);
            if (quote == 0 && brackets == 0 && isGap(next)) {
                break;
            }
            if ((next == '"' || next == '\'') && (position == 0 || text.charAt(position - 1) != '\\')) {
                quote = quote == 0 ? next : quote == next ? 0 : quote;
            } else if (startsWithAny(text, position, "{{", "{%", "{#")) {
                brackets++;
                position++;
            } else if (brackets > 0 && startsWithAny(text, position, "}}", "%}", "#}")) {
                brackets--;
                position++;
            }
        }
        if (quote != 0 || brackets > 0) {
            throw ProblemException.invalid(
                    null, "a quote or a Jinja bracket is never closed. Close it, or give the arguments as a mapping.");
        }
        return position;
    }

    private static boolean startsWithAny(String text, int position, String first, String second, String third) {
        return text.startsWith(first, position)
                || text.startsWith(second, position)
                || text.startsWith(third, position);
    }

    private static boolean isGap(char character) {
        return character == ' ' || character == '\n';
    }

    private static String unescape(String value) {
        return ESCAPE.matcher(value).replaceAll(match -> {
            String code = match.group(1);
            char character = code.length() > 1
                    ? (char) Integer.parseInt(code.substring(1), 16)
                    : "\\'\"\007\b\f\n\r\t\013".charAt("\\'\"abfnrtv".indexOf(code));
            return Matcher.quoteReplacement(String.valueOf(character));
        });
    }

    private static String unquote(String value) {
        int last = value.length() - 1;
        boolean quoted = last > 0
                && (value.charAt(0) == '"' || value.charAt(0) == '\'')
                && value.charAt(last) == value.charAt(0)
                && value.charAt(last - 1) != '\\';
        return quoted ? value.substring(1, last) : value;
    }
}
