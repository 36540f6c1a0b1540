package dev.fabricbench.engine.module.node;

import dev.fabricbench.remote.connection.Command;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Builds the words of a command, some of which depend on options. */
public final class CommandWords {
    private static final int BATCH = 200;

    private final List<String> words = new ArrayList<>();

    private CommandWords() {}

    public static CommandWords of(String... first) {
        return new CommandWords().add(first);
    }

    public CommandWords add(String... more) {
        return add(List.of(more));
    }

    public CommandWords add(Collection<String> more) {
        words.addAll(more);
        return this;
    }

    public CommandWords addIf(boolean wanted, String... more) {
        return wanted ? add(more) : this;
    }

    /** Adds the flag and the value as two words, if there is a value. */
    public CommandWords option(String flag, Optional<?> value) {
        return value.isPresent() ? add(flag, value.get().toString()) : this;
    }

    public List<String> list() {
        return List.copyOf(words);
    }

    /** Commands of these words and some operands each, few enough for any system. */
    public List<List<String>> inBatches(List<String> operands) {
        List<List<String>> batches = new ArrayList<>();
        for (int start = 0; start < operands.size(); start += BATCH) {
            batches.add(CommandWords.of()
                    .add(words)
                    .add(operands.subList(start, Math.min(operands.size(), start + BATCH)))
                    .list());
        }
        return batches;
    }

    /** The words as a {@linkplain Node#tool system program}. */
    public Command tool() {
        return TaskHost.tool(list());
    }
}
