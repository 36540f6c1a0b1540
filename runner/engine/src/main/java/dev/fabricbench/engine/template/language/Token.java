package dev.fabricbench.engine.template.language;

/**
 * A piece of a template.
 *
 * @param text for a string, its value; for anything else, what was written
 */
record Token(Kind kind, String text, int line) {
    enum Kind {
        DATA,
        OUTPUT_START,
        TAG_START,
        CLOSE,
        NAME,
        STRING,
        INTEGER,
        FLOAT,
        SYMBOL,
        END
    }

    boolean is(String word) {
        return (kind == Kind.NAME || kind == Kind.SYMBOL) && text.equals(word);
    }

    String describe() {
        return kind == Kind.END ? "the end of the text" : kind == Kind.STRING ? "a string" : "'" + text + "'";
    }
}
