package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.language.Token.Kind;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.PythonLiteral;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the names, literals and symbols inside a tag. */
final class Scanner {
    private static final List<String> PAIRS = List.of("**", "//", "==", "!=", "<=", ">=");
    private static final String SYMBOLS = "+-*/%~[](){}<>=.:|,";
    private static final Pattern NUMBER = Pattern.compile(
            "((?<!\\.)D(?:\\.D(?:e[-+]?D)?|e[-+]?D))|0b(?:_?[01])++|0o(?:_?[0-7])++|0x(?:_?[0-9a-f])++|[1-9](?:_?\\d)*+|0(?:_?0)*+"
                    .replace("D", "\\d(?:_?\\d)*+"),
            Pattern.CASE_INSENSITIVE);

    private final Source source;
    private final String text;
    private final List<Token> tokens;
    private int line;
    private int counted;

    Scanner(Source source, String text, int firstLine, List<Token> tokens) {
        this.source = source;
        this.text = text;
        this.line = firstLine;
        this.tokens = tokens;
    }

    /** Gives the line of an index. Indexes must be asked for in rising order. */
    int lineAt(int index) {
        for (; counted < index; counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
        }
        return line;
    }

    int skipSpace(int from) {
        int index = from;
        while (index < text.length() && Texts.isSpace(text.charAt(index))) {
            index++;
        }
        return index;
    }

    boolean closes(int index, String end) {
        return text.startsWith(end, index)
                || (text.startsWith(end, index + 1) && "-+".indexOf(text.charAt(index)) >= 0);
    }

    /** Adds tokens up to the given end of a tag, or of the text if that is null, and gives the end's index. */
    int scan(int from, @Nullable String end, boolean rawStrings) {
        int firstLine = lineAt(from);
        int brackets = 0;
        for (int index = skipSpace(from); index < text.length(); index = skipSpace(token(index, rawStrings))) {
            if (end != null && brackets <= 0 && closes(index, end)) {
                return index;
            }
            char c = text.charAt(index);
            brackets += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
        }
        if (end != null) {
            throw source.error(
                    firstLine, brackets > 0 ? "a bracket is never closed" : "the closing " + end + " is missing");
        }
        return text.length();
    }

    private int token(int start, boolean rawStrings) {
        char c = text.charAt(start);
        if (c == '\'' || c == '"') {
            return string(start, rawStrings);
        }
        if (c >= '0' && c <= '9') {
            Matcher number = NUMBER.matcher(text).useTransparentBounds(true).region(start, text.length());
            if (number.lookingAt()) {
                return add(number.group(1) == null ? Kind.INTEGER : Kind.FLOAT, start, number.end());
            }
        }
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
            end++;
        }
        if (end > start) {
            return add(Kind.NAME, start, end);
        }
        if (PAIRS.contains(text.substring(start, Math.min(text.length(), start + 2)))) {
            return add(Kind.SYMBOL, start, start + 2);
        }
        if (SYMBOLS.indexOf(c) < 0) {
            throw source.error(
                    lineAt(start),
                    "unexpected character '" + c + "'" + ("“”‘’".indexOf(c) >= 0 ? ". Use straight quotes" : ""));
        }
        return add(Kind.SYMBOL, start, start + 1);
    }

    private int string(int start, boolean raw) {
        int end = start + 1;
        while (end < text.length() && text.charAt(end) != text.charAt(start)) {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= text.length()) {
            throw source.error(lineAt(start), "the quote " + text.charAt(start) + " is never closed");
        }
        String body =
                text.substring(start + 1, end).replace("\n", source.syntax().newline());
        try {
            tokens.add(new Token(Kind.STRING, raw ? body : PythonLiteral.unescape(body), lineAt(start)));
        } catch (IllegalArgumentException e) {
            throw source.error(lineAt(start), "a string holds an invalid escape. Write \\\\ for a backslash");
        }
        return end + 1;
    }

    private int add(Kind kind, int start, int end) {
        tokens.add(new Token(kind, text.substring(start, end), lineAt(start)));
        return end;
    }
}
