package dev.fabricbench.cli;

import dev.fabricbench.remote.problem.ProblemException;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The option of the commands that compare runs. */
final class ToleranceOption {
    private static final Pattern PERCENT = Pattern.compile("(\\d{1,2}(?:\\.\\d+)?) ?%");

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "How much a figure may change without counting (default: 5%%).")
    private String tolerance = "5%";

    /** The sign is required, since 0.5 could mean a half or half a percent. */
    double fraction() {
        Matcher percent = PERCENT.matcher(tolerance);
        if (!percent.matches()) {
            throw ProblemException.cannotStart("--tolerance is '" + tolerance
                    + "', but must be a percentage under 100 with its sign, such as 5%.");
        }
        return new BigDecimal(percent.group(1)).movePointLeft(2).doubleValue();
    }
}
