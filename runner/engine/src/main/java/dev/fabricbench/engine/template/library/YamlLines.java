package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.python.EvaluationLimits;

/** YAML text as it grows: where the line stands, and whether it needs a space or a break before the next word. */
final class YamlLines {
    private final StringBuilder text = new StringBuilder();
    private final int width;
    private int lineStart;
    private boolean openEnded;
    private boolean spaced = true;
    private boolean onlyIndentation = true;

    YamlLines(int width) {
        this.width = width;
    }

    boolean isFull() {
        return column() > width;
    }

    void append(String characters) {
        EvaluationLimits.characters(text.append(characters).length());
        spaced = false;
        onlyIndentation = false;
    }

    /** Whether the last block scalar keeps its final line breaks, after which libyaml marks the end of the document. */
    boolean isOpenEnded() {
        return openEnded;
    }

    void setOpenEnded(boolean openEnded) {
        this.openEnded = openEnded;
    }

    void word(String word) {
        append(spaced ? word : " " + word);
    }

    void open(String bracket) {
        word(bracket);
        spaced = true;
    }

    /** A dash counts as indentation, so that an item's first key shares its line. */
    void dash() {
        word("-");
        onlyIndentation = true;
    }

    void lineBreak() {
        lineStart = text.append('\n').length();
        spaced = true;
        onlyIndentation = true;
    }

    /** Moves to a column, on a new line unless this one is still blank. */
    void indent(int indent) {
        if (!onlyIndentation || column() > indent || (column() == indent && !spaced)) {
            lineBreak();
        }
        text.append(" ".repeat(indent - column()));
        spaced = true;
    }

    private int column() {
        return text.length() - lineStart;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
