package dev.fabricbench.bench.tool.pdsh;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;

import dev.fabricbench.bench.ray.OptionalAnswers;
import dev.fabricbench.bench.tool.ToolArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The command line of the PDS-H benchmarks, with the queries first and each option apart from its value. */
record PdshArguments(List<String> words) {
    private static final int LAST_QUERY = 22;
    private static final List<String> OURS = List.of("--frontend", "--connect", "--output", "-o", "--num-gpus");

    /** Mistakes are refused here, since the program would find them only after Ray has started. */
    static PdshArguments complete(ToolArguments given) {
        List<String> words = new ArrayList<>();
        given.words().forEach(word -> words.addAll(List.of(word.split("=", word.startsWith("--") ? 2 : 1))));
        if (words.isEmpty() || words.get(0).startsWith("-")) {
            words.add(0, "9");
        }
        OURS.stream().filter(words::contains).findFirst().ifPresent(option -> {
            throw mistake("remove " + option + ", which is set for you.");
        });
        ToolArguments arguments =
                new ToolArguments(words).withDefault("--iterations", "2").withDefault("--frontend", "ray");
        if (!arguments.value("--path").orElse("").matches("[^-].*")) {
            throw mistake("name the data set, as in --path s3://BUCKET/pdsh.");
        }
        if (arguments.value("--validate-against").orElse("").equals("duckdb")
                && arguments.value("--path").orElseThrow().startsWith("s3://")) {
            throw mistake(
                    "the tool's DuckDB reads only a local data set. Copy it to the nodes, or drop --validate-against.");
        }
        PdshArguments complete = new PdshArguments(arguments.words());
        complete.queries();
        complete.iterations();
        return complete;
    }

    NavigableSet<Integer> queries() {
        String given = words.get(0);
        NavigableSet<Integer> queries = new TreeSet<>();
        for (String part : (given.equals("all") ? "1-" + LAST_QUERY : given).split(",", -1)) {
            int[] ends = part.matches("\\d{1,2}(-\\d{1,2})?")
                    ? Stream.of(part.split("-")).mapToInt(Integer::parseInt).toArray()
                    : new int[] {0};
            int last = ends[ends.length - 1];
            if (ends[0] < 1 || ends[0] > last || last > LAST_QUERY) {
                throw mistake(
                        "'" + given + "' names no queries from 1 to " + LAST_QUERY + ". Write 9, 1,3, 1-5 or all.");
            }
            IntStream.rangeClosed(ends[0], last).forEach(queries::add);
        }
        return queries;
    }

    int iterations() {
        String value = new ToolArguments(words).value("--iterations").orElseThrow();
        if (!value.matches("[1-9]\\d{0,5}")) {
            throw mistake("--iterations takes a positive whole number, not '" + value + "'.");
        }
        return Integer.parseInt(value);
    }

    /** Whether the tables or the expected answers are there. */
    boolean readsS3() {
        return Stream.of("--path", "--validate-directory", OptionalAnswers.OPTION)
                .flatMap(option -> new ToolArguments(words).value(option).stream())
                .anyMatch(place -> place.startsWith("s3://"));
    }
}
