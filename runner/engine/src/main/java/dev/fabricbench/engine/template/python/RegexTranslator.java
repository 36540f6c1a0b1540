package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites a Python regular expression for Java, and refuses what only Java would accept. */
final class RegexTranslator {
    private static final Pattern REPEAT = Pattern.compile("\\{(?!})(\\d*)(,\\d*)?}");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([aimsux]*)(-[ims]+)?([:)])");
    private static final Pattern NAMED = Pattern.compile("\\(\\?P(?:<(\\w+)>|=(\\w+)\\))");
    private static final Pattern OTHER_GROUP = Pattern.compile("\\(\\?(?:[=!>]|<[=!]|(#[^)]*\\)))");

    private final String regex;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> groupNames = new HashMap<>();
    private boolean multiline;
    private boolean verbose;
    private int groups;
    private int position;

    RegexTranslator(String regex, int flags) {
        this.regex = regex;
        this.multiline = (flags & Pattern.MULTILINE) != 0;
    }

    /** Finds the end of an escape's digits: three if they are octal, else up to two. */
    static int endOfDigits(String text, int start) {
        int base = text.startsWith("0", start) ? 8 : 10;
        int end = start;
        while (end < Math.min(text.length(), start + 3) && Character.digit(text.charAt(end), base) >= 0) {
            end++;
        }
        return end == start + 3 && !isOctal(text.substring(start, end)) ? end - 1 : end;
    }

    static boolean isOctal(String digits) {
        return digits.startsWith("0")
                || (digits.length() == 3 && Texts.stripStart(digits, "01234567").isEmpty());
    }

    Map<String, Integer> groupNames() {
        return groupNames;
    }

    TemplateException invalid(String reason) {
        return new TemplateException("invalid regular expression " + Python.repr(regex) + ": " + reason);
    }

    String translate() {
        while (position < regex.length()) {
            switch (regex.charAt(position)) {
                case '\\' -> escape(false);
                case '[' -> characterClass();
                case '(' -> group();
                case '{' -> repeat();
                default -> plain(regex.charAt(position++));
            }
        }
        return out.toString();
    }

    private void plain(char c) {
        if (verbose && c == '#') {
            int end = regex.indexOf('\n', position);
            position = end < 0 ? regex.length() : end;
        } else if (c == '^' && multiline) {
            // Java's own ^ does not match at the very end of the text.
            out.append("(?<![^\\n])");
        } else if (!verbose || !Character.isWhitespace(c)) {
            out.append(c);
        }
    }

    private void repeat() {
        Matcher repeat = at(REPEAT);
        if (repeat == null) {
            out.append("\\{");
            position++;
        } else {
            out.append("{0").append(repeat.group().substring(1));
        }
    }

    private void group() {
        if (!regex.startsWith("(?", position)) {
            groups++;
            out.append(regex.charAt(position++));
        } else if (!namedGroup() && !flags()) {
            Matcher other = at(OTHER_GROUP);
            if (other == null) {
                throw invalid("unknown or unsupported kind of group. A named group is (?P<name>...)");
            }
            out.append(other.group(1) == null ? other.group() : "");
        }
    }

    private boolean namedGroup() {
        Matcher named = at(NAMED);
        if (named != null && named.group(1) != null) {
            groupNames.put(named.group(1), ++groups);
            out.append('(');
        } else if (named != null) {
            backReference(groupNames.getOrDefault(named.group(2), Integer.MAX_VALUE));
        }
        return named != null;
    }

    private boolean flags() {
        boolean atStart = regex.substring(0, position).matches("(\\(\\?\\w+\\))*");
        Matcher flags = at(FLAGS);
        if (flags == null) {
            return false;
        }
        String on = flags.group(1);
        String off = Objects.toString(flags.group(2), "-");
        boolean global = flags.group(3).equals(")");
        if (global ? !atStart : on.contains("x") || on.contains("m") || off.contains("m")) {
            throw invalid("these flags must stand at its start");
        }
        multiline |= on.contains("m");
        verbose |= on.contains("x");
        out.append("(?")
                .append(on.replaceAll("[aux]", ""))
                .append(off)
                .append(on.contains("a") ? "U" : "")
                .append(flags.group(3));
        return true;
    }

    private void characterClass() {
        int first = position + (regex.startsWith("[^", position) ? 2 : 1);
        out.append(regex, position, first);
        position = first;
        while (position < regex.length() && (position == first || regex.charAt(position) != ']')) {
            char c = regex.charAt(position);
            if (c == '\\') {
                escape(true);
            } else {
                out.append("[]&^".indexOf(c) >= 0 ? "\\" : "").append(c);
                position++;
            }
        }
    }

    private void escape(boolean inClass) {
        if (++position == regex.length()) {
            throw invalid("it ends in a backslash");
        }
        String digits = regex.substring(position, endOfDigits(regex, position));
        char c = regex.charAt(position);
        position += Math.max(1, digits.length());
        if (!digits.isEmpty() && (inClass || isOctal(digits))) {
            out.append("\\x{")
                    .append(Integer.toHexString(Integer.parseInt(digits, 8)))
                    .append('}');
        } else if (!digits.isEmpty()) {
            backReference(Integer.parseInt(digits));
        } else if (c == 'v' || (c == 'b' && inClass)) {
            out.append(c == 'v' ? "\\x0b" : "\\x08");
        } else if (c == 'U' && position + 8 <= regex.length()) {
            out.append("\\x{").append(regex, position, position + 8).append('}');
            position += 8;
        } else if (c < 128 && Character.isLetter(c) && "AbBdDsSwWZzafnrtxu".indexOf(c) < 0) {
            throw invalid("unknown escape \\" + c);
        } else {
            out.append('\\').append(c == 'Z' ? 'z' : c);
        }
    }

    private void backReference(int group) {
        if (group > groups) {
            throw invalid("it refers to a group that it does not have");
        }
        out.append("(?:\\").append(group).append(')');
    }

    private @Nullable Matcher at(Pattern construct) {
        Matcher matcher = construct.matcher(regex).region(position, regex.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }
}
