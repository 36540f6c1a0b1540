package dev.fabricbench.bench.results.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Quantity;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** The figures of references.csv. */
public final class References {
    private static final List<Reference> ALL = load();

    private References() {}

    public static List<Reference> all() {
        return ALL;
    }

    /** Those that belong beside a measurement from nodes of one size. */
    public static List<Reference> beside(Measurement measurement, String size) {
        String path = measurement.path().equals("srd") ? "rdma" : measurement.path();
        return ALL.stream()
                .filter(reference -> reference.sizes().matcher(size).matches()
                        && reference.path().equals(path)
                        && reference.figure().unit().equals(measurement.unit())
                        && (reference.tool().isEmpty()
                                ? isPointToPoint(measurement)
                                : reference.tool().equals(measurement.tool())))
                .toList();
    }

    private static boolean isPointToPoint(Measurement measurement) {
        return measurement.level().compareTo(Level.COLLECTIVE) <= 0 && measurement.ranks() <= 2;
    }

    private static List<Reference> load() {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setHeader().setCommentMarker('#').get();
        try (InputStream data = requireNonNull(References.class.getResourceAsStream("references.csv"))) {
            return CSVParser.parse(data, UTF_8, format).stream()
                    .map(row -> new Reference(
                            Pattern.compile(row.get("sizes"), Pattern.CASE_INSENSITIVE),
                            row.get("tool"),
                            row.get("path"),
                            Quantity.parse(row.get("figure")).orElseThrow(),
                            row.get("measured"),
                            row.get("source")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
