package dev.fabricbench.bench.results.store;

import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A run's launches.jsonl: one launch a line, only ever appended to. Of its content only an index is in memory. */
public final class Journal {
    public static final String NAME = "launches.jsonl";

    /** How much is read at a time. */
    private static final int BLOCK = 1 << 20;
    /** A collective on thousands of nodes stays far below this. */
    private static final int LONGEST_LINE = 64 << 20;

    private final Path file;
    private final List<JournalBlock> blocks = new ArrayList<>();
    private long length;
    private int launches;
    private int lines;
    private boolean endsInLine;

    /** A journal that has no launch yet, whatever the folder holds. */
    Journal(Path folder) {
        this.file = folder.resolve(NAME);
    }

    /** Indexes a folder's journal. A last line that a crash has torn is left out. */
    static Journal open(Path folder) {
        Journal journal = new Journal(folder);
        try (RandomAccessFile input = new RandomAccessFile(journal.file.toFile(), "r")) {
            journal.scan(input, endOfWholeLines(input));
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + journal.file + ": " + e.getMessage());
        }
        return journal;
    }

    /** Goes through a run's launches and their places, without even parsing the routine ones of a large sweep. */
    public static void forEachNotable(List<Launch> launches, ObjIntConsumer<Launch> action) {
        if (launches instanceof JournalView view) {
            view.forEach(line -> !line.contains("\"raw\":\"" + RawLogs.PACKS), action);
        } else {
            forEach(launches, action);
        }
    }

    public static void forEach(List<Launch> launches, ObjIntConsumer<Launch> action) {
        IntStream.range(0, launches.size()).forEach(place -> action.accept(launches.get(place), place));
    }

    int size() {
        return launches;
    }

    /** The launches so far, which are read as they are asked for. */
    List<Launch> launches() {
        return new JournalView(file, blocks);
    }

    /** Has the launches on disk when it returns. If it fails, the journal is as it was. */
    void append(List<Launch> more, Predicate<Launch> brief) {
        // Not through a channel, which an interrupt would close just when the results matter most.
        try (RandomAccessFile output = new RandomAccessFile(file.toFile(), "rw")) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            if (endsInLine) {
                text.write('\n');
            }
            for (Launch launch : more) {
                JournalLine.write(launch, brief.test(launch), text);
            }
            output.setLength(length);
            output.seek(length);
            try {
                output.write(text.toByteArray());
                output.getFD().sync();
            } catch (IOException e) {
                output.setLength(length);
                throw e;
            }
            length += endsInLine ? 1 : 0;
            scan(output, output.length());
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(file, e);
        }
    }

    private void scan(RandomAccessFile input, long end) throws IOException {
        endsInLine = false;
        for (int size = BLOCK; length < end; ) {
            byte[] bytes = JournalBlock.bytes(input, length, (int) Math.min(size, end - length));
            int whole = length + bytes.length == end ? bytes.length : lastLineStart(bytes, bytes.length);
            if (whole == 0) {
                size = longer(size);
                continue;
            }
            JournalBlock block = JournalBlock.of(length, bytes, whole, launches, lines);
            blocks.add(block);
            length += whole;
            launches += block.launches();
            lines += block.lines();
            endsInLine = bytes[whole - 1] != '\n';
            size = BLOCK;
        }
    }

    private static long endOfWholeLines(RandomAccessFile input) throws IOException {
        long end = input.length();
        for (int size = BLOCK; ; size = longer(size)) {
            long offset = Math.max(0, end - size);
            byte[] tail = JournalBlock.bytes(input, offset, (int) (end - offset));
            int last = tail.length;
            while (last > 0 && Character.isWhitespace(tail[last - 1])) {
                last--;
            }
            int start = lastLineStart(tail, last);
            if (start > 0 || offset == 0) {
                return JournalLine.isTorn(tail, start, last) ? offset + start : end;
            }
        }
    }

    private static int lastLineStart(byte[] bytes, int end) {
        int start = end;
        while (start > 0 && bytes[start - 1] != '\n') {
            start--;
        }
        return start;
    }

    private static int longer(int size) throws IOException {
        if (size >= LONGEST_LINE) {
            throw new IOException("it has a line of over " + ByteSizes.exact(LONGEST_LINE));
        }
        return 4 * size;
    }
}
