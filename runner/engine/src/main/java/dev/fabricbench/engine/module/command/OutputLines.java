package dev.fabricbench.engine.module.command;

import dev.fabricbench.engine.template.python.Texts;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A command's output as lines, split when first used: most are never read, and they outweigh the text many times. */
final class OutputLines extends AbstractList<String> implements RandomAccess {
    private final String text;
    private @Nullable List<String> lines;

    OutputLines(String text) {
        this.text = text;
    }

    @Override
    public String get(int index) {
        return lines().get(index);
    }

    @Override
    public int size() {
        return lines().size();
    }

    private synchronized List<String> lines() {
        if (lines == null) {
            lines = Texts.lines(text, false);
        }
        return lines;
    }
}
