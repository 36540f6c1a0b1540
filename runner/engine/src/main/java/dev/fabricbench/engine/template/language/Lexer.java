package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.Syntax.Delimiters;
import dev.fabricbench.engine.template.language.Token.Kind;
import dev.fabricbench.engine.template.python.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a template into data and tags, and applies the rules for the white space between them. */
final class Lexer {
    private final Source source;
    private final Syntax syntax;
    private final String text;
    private final Scanner scanner;
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    private Lexer(Source source, int firstLine) {
        String unix = source.text().replace("\r\n", "\n").replace('\r', '\n');
        this.source = source;
        this.syntax = source.syntax();
        this.text = unix.endsWith("\n") && !syntax.keepTrailingNewline() ? unix.substring(0, unix.length() - 1) : unix;
        this.scanner = new Scanner(source, text, firstLine, tokens);
    }

    static Tokens template(Source source, int firstLine) {
        Lexer lexer = new Lexer(source, firstLine);
        while (lexer.position < lexer.text.length()) {
            lexer.dataAndTag();
        }
        return lexer.finish();
    }

    static Tokens expression(Source source) {
        Lexer lexer = new Lexer(source, 1);
        lexer.scanner.scan(0, null, false);
        return lexer.finish();
    }

    private Tokens finish() {
        tokens.add(new Token(Kind.END, "", scanner.lineAt(text.length())));
        return new Tokens(source, tokens);
    }

    private void dataAndTag() {
        for (int start = position; start < text.length(); start++) {
            Delimiters tag = tagAt(start);
            if (tag != null) {
                int inside = dataBefore(start, tag);
                read(tag, inside);
                return;
            }
        }
        addData(text.substring(position));
        position = text.length();
    }

    private @Nullable Delimiters tagAt(int index) {
        return longerAt(
                index, longerAt(index, longerAt(index, null, syntax.variable()), syntax.block()), syntax.comment());
    }

    private @Nullable Delimiters longerAt(int index, @Nullable Delimiters best, Delimiters other) {
        return text.startsWith(other.start(), index)
                        && (best == null
                                || other.start().length() > best.start().length())
                ? other
                : best;
    }

    /** Adds the data up to a tag, and gives the index at which the tag's content starts. */
    private int dataBefore(int start, Delimiters tag) {
        int inside = start + tag.start().length();
        String data = text.substring(position, start);
        int lineStart = data.lastIndexOf('\n') + 1;
        if (text.startsWith("-", inside) || text.startsWith("+", inside)) {
            addData(text.charAt(inside) == '-' ? Texts.stripEnd(data, null) : data);
            return inside + 1;
        }
        boolean indented = syntax.lstripBlocks()
                && !isOutput(tag)
                && (lineStart > 0 || position == 0 || text.charAt(position - 1) == '\n')
                && data.substring(lineStart).isBlank();
        addData(indented ? data.substring(0, lineStart) : data);
        return inside;
    }

    private boolean isOutput(Delimiters tag) {
        return tag.start().equals(syntax.variable().start());
    }

    private void read(Delimiters tag, int inside) {
        if (tag.start().equals(syntax.comment().start())) {
            comment(inside);
        } else if (!isOutput(tag) && endOfLoneWord(inside, "raw") >= 0) {
            raw(inside);
        } else {
            tokens.add(
                    new Token(isOutput(tag) ? Kind.OUTPUT_START : Kind.TAG_START, tag.start(), scanner.lineAt(inside)));
            int end = scanner.scan(inside, tag.end(), isOutput(tag) && source.rawStrings());
            if (isOutput(tag) && text.startsWith("+", end)) {
                throw source.error(scanner.lineAt(end), "expected a value after '+'");
            }
            tokens.add(new Token(Kind.CLOSE, tag.end(), scanner.lineAt(end)));
            close(end, tag, !isOutput(tag));
        }
    }

    private void comment(int inside) {
        int end = text.indexOf(syntax.comment().end(), inside);
        if (end < 0) {
            throw source.error(
                    scanner.lineAt(inside),
                    "the comment that starts with " + syntax.comment().start()
                            + " is never closed. Put shell text such as ${#list[@]} between {% raw %} and {% endraw %}");
        }
        close(end > inside && "-+".indexOf(text.charAt(end - 1)) >= 0 ? end - 1 : end, syntax.comment(), true);
    }

    private void raw(int inside) {
        Delimiters block = syntax.block();
        close(endOfLoneWord(inside, "raw"), block, false);
        for (int start = text.indexOf(block.start(), position);
                start >= 0;
                start = text.indexOf(block.start(), start + 1)) {
            int content = start + block.start().length();
            int end = endOfLoneWord(
                    text.startsWith("-", content) || text.startsWith("+", content) ? content + 1 : content, "endraw");
            if (end >= 0) {
                dataBefore(start, block);
                close(end, block, true);
                return;
            }
        }
        throw source.error(scanner.lineAt(inside), "'raw' has no 'endraw'");
    }

    /** Gives the index of the tag's end if the word is all that the tag holds, or else -1. */
    private int endOfLoneWord(int inside, String word) {
        int start = scanner.skipSpace(inside);
        int end = text.startsWith(word, start) ? scanner.skipSpace(start + word.length()) : -1;
        return end >= 0 && scanner.closes(end, syntax.block().end()) ? end : -1;
    }

    private void close(int end, Delimiters tag, boolean trimsNewline) {
        boolean signed = !text.startsWith(tag.end(), end);
        position = end + tag.end().length() + (signed ? 1 : 0);
        if (signed && text.charAt(end) == '-') {
            position = scanner.skipSpace(position);
        } else if (!signed && trimsNewline && syntax.trimBlocks() && text.startsWith("\n", position)) {
            position++;
        }
    }

    private void addData(String data) {
        if (!data.isEmpty()) {
            tokens.add(new Token(Kind.DATA, data.replace("\n", syntax.newline()), scanner.lineAt(position)));
        }
    }
}
