package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Token.Kind;
import dev.fabricbench.remote.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parser's position among the tokens. */
final class Tokens {
    private final Source source;
    private final List<Token> tokens;
    private int position;

    Tokens(Source source, List<Token> tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    boolean at(String word) {
        return peek().is(word);
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    /** Moves past a word or symbol if it comes next. */
    boolean skip(String word) {
        boolean found = at(word);
        position += found ? 1 : 0;
        return found;
    }

    void expect(String word) {
        if (!skip(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    String expect(Kind kind, String description) {
        if (!at(kind)) {
            throw unexpected(description);
        }
        return next().text();
    }

    String name() {
        return expect(Kind.NAME, "a name");
    }

    /** Tells whether a list in brackets has another item, and moves past the comma or the closing bracket. */
    boolean hasItem(String closing, boolean first) {
        if (!first && !at(closing) && !skip(",")) {
            throw unexpected("',' or '" + closing + "'");
        }
        return !skip(closing);
    }

    int position() {
        return position;
    }

    boolean mentionedSince(int start, String name) {
        for (Token token : tokens.subList(start, position)) {
            if (token.is(name)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Location location() {
        return source.at(peek().line());
    }

    TemplateException unexpected(String wanted) {
        return error("expected " + wanted + ", found " + peek().describe());
    }

    TemplateException error(String reason) {
        return source.error(peek().line(), reason);
    }
}
