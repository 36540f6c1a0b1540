package dev.fabricbench.engine.yaml;

import java.util.regex.Pattern;

/** Shell wildcards as Python's fnmatch reads them, for host patterns and file names. */
public final class Glob {
    private Glob() {}

    public static boolean hasWildcards(String text) {
        return text.contains("*") || text.contains("?") || text.contains("[");
    }

    /** Compiles {@code *}, {@code ?}, {@code [a-z]} and {@code [!a-z]} into a pattern for a whole name. */
    public static Pattern compile(String glob) {
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            int close = c == '[' ? glob.indexOf(']', glob.startsWith("!", i + 1) ? i + 3 : i + 2) : -1;
            if (close > 0) {
                regex.append(characterClass(glob.substring(i + 1, close)));
                i = close;
            } else if (c == '*' || c == '?') {
                regex.append(c == '*' ? ".*" : ".");
            } else {
                regex.append(literal(c));
            }
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    private static String characterClass(String body) {
        boolean negated = body.startsWith("!");
        StringBuilder members = new StringBuilder();
        for (int i = negated ? 1 : 0; i < body.length(); i++) {
            char low = body.charAt(i);
            char high = low;
            if (i + 2 < body.length() && body.charAt(i + 1) == '-') {
                i += 2;
                high = body.charAt(i);
            }
            if (low <= high) {
                members.append(literal(low)).append('-').append(literal(high));
            }
        }
        if (members.isEmpty()) {
            return negated ? "." : "(?!)";
        }
        return (negated ? "[^" : "[") + members + "]";
    }

    private static String literal(char c) {
        return c < 128 && !Character.isLetterOrDigit(c) ? "\\" + c : String.valueOf(c);
    }
}
