package dev.fabricbench.bench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Some whole lines of the journal, which are read together.
 *
 * @param first the place of its first launch in the journal, from 0
 * @param linesBefore with blank ones, which hold no launch
 */
record JournalBlock(long offset, int length, int first, int launches, int linesBefore, int lines) {
    private record Line(int number, int start, int end) {}

    static JournalBlock of(long offset, byte[] bytes, int length, int first, int linesBefore) {
        List<Line> lines = lines(bytes, length);
        int launches =
                (int) lines.stream().filter(line -> !isBlank(bytes, line)).count();
        return new JournalBlock(offset, length, first, launches, linesBefore, lines.size());
    }

    static byte[] bytes(RandomAccessFile input, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        input.seek(offset);
        input.readFully(bytes);
        return bytes;
    }

    List<Launch> read(Path file) {
        List<Launch> all = new ArrayList<>();
        forEach(file, line -> true, (launch, place) -> all.add(launch));
        return all;
    }

    /** Reads only the lines whose text is wanted, and gives each launch with its place in the journal. */
    void forEach(Path file, Predicate<String> wanted, ObjIntConsumer<Launch> action) {
        try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r")) {
            byte[] bytes = bytes(input, offset, length);
            int place = first;
            for (Line line : lines(bytes, length)) {
                if (!isBlank(bytes, line)) {
                    if (wanted.test(new String(bytes, line.start(), line.end() - line.start(), UTF_8))) {
                        action.accept(launch(file, bytes, line), place);
                    }
                    place++;
                }
            }
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + file + ": " + e);
        }
    }

    private Launch launch(Path file, byte[] bytes, Line line) {
        try {
            return JournalLine.read(bytes, line.start(), line.end());
        } catch (IOException e) {
            throw ProblemException.cannotStart(new Location(file.toString(), linesBefore + line.number())
                    + ": not a launch: " + Json.reason(e) + ". Delete the line to go on without that launch.");
        }
    }

    private static List<Line> lines(byte[] bytes, int length) {
        List<Line> lines = new ArrayList<>();
        for (int start = 0, end = 0; start < length; start = ++end) {
            while (end < length && bytes[end] != '\n') {
                end++;
            }
            lines.add(new Line(lines.size() + 1, start, end));
        }
        return lines;
    }

    private static boolean isBlank(byte[] bytes, Line line) {
        return IntStream.range(line.start(), line.end()).allMatch(place -> Character.isWhitespace(bytes[place]));
    }
}
