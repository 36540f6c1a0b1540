package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Unit;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads run.json's measurements, of which a large sweep has 100,000. Jackson would copy each one twice to unwrap its key and
 * its metric, and keep a copy of every host's name with it.
 */
final class MeasurementReader extends JsonDeserializer<Measurement> {
    /** The fields of a measurement as they stand in the file. */
    record Flat(
            String step,
            String tool,
            String benchmark,
            String path,
            Map<String, String> parameters,
            List<String> hosts,
            List<String> devices,
            int ranks,
            Proof proof,
            @Nullable Long bytes,
            String metric,
            @Nullable Unit unit,
            Metric.@Nullable Better better,
            @Nullable String variant,
            List<Double> launches,
            double median,
            @Nullable Double low,
            @Nullable Double high,
            boolean secondary,
            List<Integer> outliers,
            int failed,
            boolean suspect,
            boolean retest,
            @Nullable Double linkRate,
            Level level) {}

    @Override
    public Measurement deserialize(JsonParser json, DeserializationContext context) throws IOException {
        Flat flat = context.readValue(json, Flat.class);
        if (Arrays.asList(flat.step, flat.tool, flat.benchmark, flat.path, flat.proof, flat.metric)
                .contains(null)) {
            return context.reportInputMismatch(
                    this, "a measurement needs its step, tool, benchmark, path, proof and metric");
        }
        if (Stream.of(flat.hosts, flat.devices, flat.launches, flat.outliers, flat.parameters.values())
                        .anyMatch(MeasurementReader::hasNull)
                || flat.launches.isEmpty()) {
            return context.reportInputMismatch(
                    this, "a measurement needs a value from each launch, and its lists hold no null");
        }
        try {
            return new Measurement(
                    flat.step.intern(),
                    flat.tool.intern(),
                    flat.benchmark.intern(),
                    new MeasurementKey(
                            flat.path.intern(), flat.parameters, shared(flat.hosts), shared(flat.devices), flat.ranks),
                    flat.proof,
                    flat.bytes,
                    Metric.read(flat.metric, flat.unit, flat.better),
                    flat.variant,
                    flat.launches,
                    flat.median,
                    flat.low,
                    flat.high,
                    flat.secondary,
                    flat.outliers,
                    flat.failed,
                    flat.suspect,
                    flat.retest,
                    flat.linkRate,
                    flat.level);
        } catch (IllegalArgumentException e) {
            return context.reportInputMismatch(this, "%s", e.getMessage());
        }
    }

    private static boolean hasNull(Collection<?> values) {
        return !values.isEmpty() && values.contains(null);
    }

    private static List<String> shared(List<String> names) {
        names.replaceAll(String::intern);
        return names;
    }
}
