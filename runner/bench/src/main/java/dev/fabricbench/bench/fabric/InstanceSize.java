package dev.fabricbench.bench.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.results.Quantity;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * What an Azure size or an AWS instance type is sold with.
 *
 * @param rate the bytes a second of each adapter
 * @param allowance the most bytes a second that an adapter may use, where that is less than it can do
 */
public record InstanceSize(
        String name, RdmaPort.Kind fabric, int adapters, Optional<Double> rate, Optional<Double> allowance, int gpus) {
    private static final List<CSVRecord> ROWS = load();

    public static Optional<InstanceSize> named(String name) {
        return ROWS.stream()
                .filter(row -> name.matches("(?i)" + row.get("sizes")))
                .findFirst()
                .map(row -> new InstanceSize(
                        name,
                        RdmaPort.Kind.valueOf(row.get("fabric")),
                        Integer.parseInt(row.get("adapters")),
                        Quantity.parse(row.get("rate")).map(Quantity::value),
                        Quantity.parse(row.get("allowance")).map(Quantity::value),
                        Integer.parseInt(row.get("gpus"))));
    }

    private static List<CSVRecord> load() {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setHeader().setCommentMarker('#').get();
        try (InputStream data = requireNonNull(InstanceSize.class.getResourceAsStream("sizes.csv"))) {
            return CSVParser.parse(data, UTF_8, format).getRecords();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
