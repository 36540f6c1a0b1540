package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A small file with a record on each line, which is read and replaced as a whole. */
public final class JsonLines {
    private JsonLines() {}

    public static <T extends Record> List<T> read(Path file, Class<T> type) {
        List<T> records = new ArrayList<>();
        int line = 0;
        try (MappingIterator<T> values = Json.MAPPER.readerFor(type).readValues(file.toFile())) {
            while (values.hasNextValue()) {
                line = values.getCurrentLocation().getLineNr();
                records.add(MissingFields.refuse(values.nextValue()));
            }
            return records;
        } catch (IOException e) {
            if (e instanceof JsonProcessingException json && json.getLocation() != null) {
                line = json.getLocation().getLineNr();
            }
            throw ProblemException.cannotStart(new Location(file.toString(), Math.max(0, line)) + ": cannot be read: "
                    + Json.reason(e) + ". Delete the line to go on without it.");
        }
    }

    public static void write(Path file, List<? extends Record> records) {
        AtomicFile.replace(file, stream -> {
            for (Record record : records) {
                Json.MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT).writeValue(stream, record);
                stream.write('\n');
            }
        });
    }
}
