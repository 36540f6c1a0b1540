package dev.fabricbench.engine.yaml;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Python's literals, which is how INI inventories and template headers give their values a type. */
public final class PythonLiteral {
    private static final String DIGITS = "[0-9](?:_?[0-9])*+";
    private static final Pattern FLOAT =
            Pattern.compile("(?:D?\\.D|D\\.)(?:[eE][-+]?D)?|D[eE][-+]?D".replace("D", "(?:" + DIGITS + ")"));
    private static final Pattern INTEGER = Pattern.compile(
            "0[xX](?:_?[0-9a-fA-F])++|0[oO](?:_?[0-7])++|0[bB](?:_?[01])++|[1-9](?:_?[0-9])*+|0(?:_?0)*+");

    private static final Pattern STRING_START = Pattern.compile("(?i)(?:[bru]|br|rb)?[\"']");

    private static final class NotALiteral extends RuntimeException {
        NotALiteral() {
            super(null, null, false, false);
        }
    }

    private final String text;
    private int position;
    private int depth;

    private PythonLiteral(String text) {
        this.text = text;
    }

    /** Gives the value of text such as {@code 4}, {@code True} or {@code [1, 'a']}, and any other text as it is. */
    public static @Nullable Object parseOrKeep(String text) {
        try {
            PythonLiteral parser = new PythonLiteral(text);
            Object value = parser.valueOrTuple('\0');
            return parser.peek() == '\0' ? value : text;
        } catch (NotALiteral | IllegalArgumentException e) {
            return text;
        }
    }

    /** Gives the value of a literal integer, in any of Python's bases. */
    public static Number integer(String literal) {
        String digits = literal.replace("_", "").toLowerCase(Locale.ROOT);
        int base = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        return Scalars.narrow(new BigInteger(base == 10 ? digits : digits.substring(2), base));
    }

    /**
     * Replaces the backslash escapes in the body of a string. Unknown ones stay as they are.
     *
     * @throws IllegalArgumentException if a numeric escape is incomplete
     */
    public static String unescape(String body) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < body.length(); i++) {
            if (body.charAt(i) != '\\' || i + 1 == body.length()) {
                out.append(body.charAt(i));
                continue;
            }
            char kind = body.charAt(++i);
            int simple = "\\'\"abfnrtv".indexOf(kind);
            int hexDigits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
            if (simple >= 0) {
                out.append("\\'\"\007\b\f\n\r\t\013".charAt(simple));
            } else if (kind == 'N' || i + hexDigits >= body.length()) {
                throw new IllegalArgumentException("invalid escape \\" + kind);
            } else if (hexDigits > 0) {
                out.appendCodePoint(HexFormat.fromHexDigits(body, i + 1, i + 1 + hexDigits));
                i += hexDigits;
            } else if (Character.digit(kind, 8) >= 0) {
                int start = i;
                while (i < start + 2 && i + 1 < body.length() && Character.digit(body.charAt(i + 1), 8) >= 0) {
                    i++;
                }
                out.append((char) Integer.parseInt(body, start, i + 1, 8));
            } else if (kind != '\n') {
                out.append('\\').append(kind);
            }
        }
        return out.toString();
    }

    private @Nullable Object valueOrTuple(char end) {
        Object first = value();
        return peek() == ',' ? rest(first, end) : first;
    }

    private List<@Nullable Object> rest(@Nullable Object first, char end) {
        List<@Nullable Object> items = new ArrayList<>();
        items.add(first);
        while (skip(',') && peek() != end) {
            items.add(value());
        }
        return Collections.unmodifiableList(items);
    }

    private @Nullable Object value() {
        char first = peek();
        int bracket = "([{".indexOf(first);
        if (bracket < 0) {
            Matcher string = STRING_START.matcher(text).region(position, text.length());
            return string.lookingAt() ? string() : word();
        }
        require(++depth <= Yaml.MAX_DEPTH && skip(first));
        char end = ")]}".charAt(bracket);
        Object value =
                switch (end) {
                    case ')' -> peek() == end ? List.of() : valueOrTuple(end);
                    case ']' -> peek() == end ? List.of() : rest(value(), end);
                    default -> peek() == end ? Map.of() : setOrDictionary();
                };
        require(skip(end));
        depth--;
        return value;
    }

    private Object setOrDictionary() {
        Object first = value();
        if (peek() != ':') {
            // A set has no order. Python's happens to be ascending for small whole numbers.
            List<@Nullable Object> items = new ArrayList<>(new LinkedHashSet<>(rest(first, '}')));
            if (items.stream().allMatch(Long.class::isInstance)) {
                items.sort(Comparator.comparing(Long.class::cast));
            }
            return Collections.unmodifiableList(items);
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object key = first; ; key = value()) {
            require(skip(':'));
            entries.put(key, value());
            if (!skip(',') || peek() == '}') {
                return Collections.unmodifiableMap(entries);
            }
        }
    }

    private String string() {
        StringBuilder joined = new StringBuilder();
        Matcher opening = STRING_START.matcher(text);
        while (peek() != '\0' && opening.region(position, text.length()).lookingAt()) {
            char quote = text.charAt(opening.end() - 1);
            boolean isRaw = opening.group().toLowerCase(Locale.ROOT).contains("r");
            position = opening.end();
            int start = position;
            while (position < text.length() && text.charAt(position) != quote) {
                position += text.charAt(position) == '\\' ? 2 : 1;
            }
            require(position < text.length());
            String body = text.substring(start, position++);
            joined.append(isRaw ? body : unescape(body));
        }
        return joined.toString();
    }

    private @Nullable Object word() {
        int start = position;
        while (position < text.length() && ",:)]}# \t".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        String word = text.substring(start, position);
        return switch (word) {
            case "True" -> true;
            case "False" -> false;
            case "None" -> null;
            case "set(" -> {
                require(skip(')'));
                yield List.of();
            }
            default -> word.matches("\\.\\.\\.|[1-9]\\d*j") ? word : number(word);
        };
    }

    private static Number number(String word) {
        boolean negative = word.startsWith("-");
        String unsigned = negative || word.startsWith("+") ? word.substring(1) : word;
        if (INTEGER.matcher(unsigned).matches()) {
            Number magnitude = integer(unsigned);
            return negative ? Scalars.narrow(new BigInteger("-" + magnitude)) : magnitude;
        }
        require(FLOAT.matcher(unsigned).matches());
        return Double.valueOf(word.replace("_", ""));
    }

    /** Gives the next character that counts, or 0 at the end or at a comment. */
    private char peek() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position == text.length() || text.charAt(position) == '#' ? '\0' : text.charAt(position);
    }

    private boolean skip(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new NotALiteral();
        }
    }
}
