package dev.fabricbench.bench.results.store;

import dev.fabricbench.bench.results.Launch;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/** The launches of a journal as a list, with one block of them in memory at a time. */
final class JournalView extends AbstractList<Launch> {
    private final Path file;
    private final List<JournalBlock> blocks;
    private int first;
    private List<Launch> loaded = List.of();

    JournalView(Path file, List<JournalBlock> blocks) {
        this.file = file;
        this.blocks = blocks.stream().filter(block -> block.launches() > 0).toList();
    }

    @Override
    public synchronized Launch get(int place) {
        if (place < first || place >= first + loaded.size()) {
            Objects.checkIndex(place, size());
            int found = Collections.binarySearch(
                    blocks, new JournalBlock(0, 0, place, 0, 0, 0), Comparator.comparingInt(JournalBlock::first));
            JournalBlock block = blocks.get(found >= 0 ? found : -found - 2);
            loaded = block.read(file);
            first = block.first();
        }
        return loaded.get(place - first);
    }

    void forEach(Predicate<String> wanted, ObjIntConsumer<Launch> action) {
        blocks.forEach(block -> block.forEach(file, wanted, action));
    }

    @Override
    public int size() {
        if (blocks.isEmpty()) {
            return 0;
        }
        JournalBlock last = blocks.get(blocks.size() - 1);
        return last.first() + last.launches();
    }
}
