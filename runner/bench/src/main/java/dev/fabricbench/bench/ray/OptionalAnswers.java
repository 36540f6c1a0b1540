package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.launcher.HelperScript;
import java.util.List;
import java.util.Locale;

/** Our own option of PDS-H, which validates only if the data set has the answers. Only a node can see whether it has. */
public final class OptionalAnswers {
    public static final String OPTION = "--validate-if-present";

    private static final HelperScript SCRIPT = HelperScript.of(OptionalAnswers.class, "answers.sh");

    private OptionalAnswers() {}

    /** The words before a driver with these arguments, which are {@code -m MODULE QUERIES ...}. */
    static List<String> wrapper(List<String> arguments) {
        if (!arguments.contains(OPTION)) {
            return List.of();
        }
        String queries = arguments.get(2);
        int first = queries.equals("all") ? 1 : Integer.parseInt(queries.split("[,-]", 2)[0]);
        return SCRIPT.words(String.format(Locale.ROOT, "q_%02d.parquet", first));
    }
}
