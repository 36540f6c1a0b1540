package dev.fabricbench.bench.tool.perftest;

import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the file of {@code --out_json} into the table that the same run printed. Until 2024 it had no quotes around its
 * keys, so it is read as pairs and not as JSON.
 */
final class PerftestJson {
    static final Pattern START = Pattern.compile("(?:\\{\\s*)?\"?test_info\"?: ?\\{");

    static final Pattern DOCUMENT = Pattern.compile("\\{(?:$|\\s*\"(?:test_info|results)\")");

    private static final Pattern PAIR = Pattern.compile("\\b([\\w.]++)\"? ?: ?\"?([\\w.+-]++)\"?(?=\\s*+[,}\\n])");
    private static final Pattern CLOSED = Pattern.compile("\\bresults\"?: ?\\{[^}]*+\\}");
    private static final Pattern LATENCY = Pattern.compile("t_(?:min|max|typical|avg|stdev)|percentile_([\\d.]+)");
    private static final Map<String, Double> UNITS = Map.of("Gb/sec", 125e6, "MB/sec", (double) (1 << 20));

    private PerftestJson() {}

    static ToolOutput asTable(ToolOutput json) {
        String text = String.join("\n", json.lines()) + "\n" + json.tail();
        Map<String, String> values = new LinkedHashMap<>();
        PAIR.matcher(text)
                .results()
                .forEach(pair -> values.put(pair.group(1), pair.group(2).replaceFirst("(?<=\\d)E", "e")));
        Map<String, String> row = new LinkedHashMap<>();
        row.put("#bytes", count(values, "MsgSize"));
        row.put("#iterations", count(values, "n_iterations"));
        Optional<String> unit = bandwidthUnit(values);
        values.forEach((key, value) -> heading(key, unit).ifPresent(heading -> row.put(heading, value)));
        List<String> lines = new ArrayList<>();
        lines.add(values.getOrDefault("test", "").replace('_', ' '));
        if (values.containsKey("Device") && values.containsKey("Connection_type")) {
            lines.add("Device : " + values.get("Device"));
            lines.add("Connection type : " + values.get("Connection_type"));
        }
        if (values.containsKey("cuda_device") || "ON".equals(values.get("Use_ROCm_memory"))) {
            lines.add(PerftestParser.ON_GPU);
        }
        lines.add(String.join("  ", row.keySet()));
        lines.add(String.join("  ", row.values()));
        lines.add(CLOSED.matcher(text).find() ? "---" : "");
        return new ToolOutput(lines, "");
    }

    private static Optional<String> heading(String key, Optional<String> unit) {
        Matcher latency = LATENCY.matcher(key);
        if (latency.matches()) {
            return Optional.of((latency.group(1) == null ? key : latency.group(1) + "% percentile") + "[usec]");
        }
        return switch (key) {
            case "MsgRate" -> Optional.of("MsgRate[Mpps]");
            case "BW_peak", "BW_average" -> unit.map(name -> key.replace('_', ' ') + "[" + name + "]");
            default -> Optional.empty();
        };
    }

    /** The file does not name it, but the message rate times the size is the same bandwidth. The units are 119 apart. */
    private static Optional<String> bandwidthUnit(Map<String, String> values) {
        double size = number(values, "MsgSize") * number(values, "MsgRate") * 1e6 / number(values, "BW_average");
        return UNITS.keySet().stream()
                .filter(unit -> Math.abs(Math.log10(size / UNITS.getOrDefault(unit, 1.0))) < 1)
                .findFirst();
    }

    private static String count(Map<String, String> values, String key) {
        return values.getOrDefault(key, "").replaceFirst("\\.0$", "");
    }

    private static double number(Map<String, String> values, String key) {
        String value = values.getOrDefault(key, "");
        return TableCells.isNumber(value) ? Double.parseDouble(value) : Double.NaN;
    }
}
