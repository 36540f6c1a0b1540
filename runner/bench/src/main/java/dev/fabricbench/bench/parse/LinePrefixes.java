package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.fabricbench.bench.results.store.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Removes what launchers, log collectors and job runners put before each line. */
final class LinePrefixes {
    private static final String TIME = "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?";

    private static final Pattern KNOWN = Pattern.compile("(?:"
            + String.join(
                    "|",
                    // Open MPI's --tag-output, Hydra's -prepend-rank, srun's --label and torchrun.
                    "\\[[^\\]]{1,80},[^\\]]{1,80}\\]<std(?:out|err)>:",
                    "\\[\\d+\\] ",
                    " *\\d+: ",
                    "\\[(?:rank|default)\\d+\\]: ?",
                    // kubectl and docker logs --timestamps, container runtimes' files, and CI systems.
                    "\\[?\\d{4}-\\d\\d-\\d\\d[T ]" + TIME
                            + "(?:Z|[+-]\\d\\d:?\\d\\d)?\\]?(?: std(?:out|err) [FP]| \\d\\d[OE])?(?: |$)",
                    // ctime(3), as Open MPI and iperf3 print it; then ts and syslog.
                    "\\w{3} \\w{3} [ \\d]\\d " + TIME + " \\d{4} ?",
                    "\\w{3} [ \\d]\\d " + TIME + " (?:\\S+ \\S+\\[\\d+\\]: )?",
                    // kubectl logs --prefix, Docker Compose, and Ray or SkyPilot.
                    "\\[pod/[^\\]]{1,200}\\] ",
                    "[\\w.-]{1,80}[-_]\\d+ +\\|(?: |$)",
                    "\\([^()]{0,120}pid=\\d+[^()]{0,80}\\)(?: |$)")
            + "){1,4}");

    /** It ends as a prefix does, and is neither a part of a row nor of JSON. */
    private static final Pattern PLAUSIBLE = Pattern.compile("(?![\\d.\\s]*\\s[\\d.])[^{\"]{0,160}[\\s:|>\\])]");

    private static final Pattern PART = Pattern.compile("(\\d+)|(\\s+)|[^\\d\\s]+");
    private static final String DOCKER_RECORD = "{\"log\":";
    private static final int FEWEST_LINES = 3;
    private static final int MOST_SHAPES = 64;

    private LinePrefixes() {}

    static String withoutKnown(String wrapped) {
        String line = wrapped.startsWith(DOCKER_RECORD) ? unwrapped(wrapped) : wrapped;
        Matcher prefix = KNOWN.matcher(line);
        return prefix.lookingAt() ? line.substring(prefix.end()) : line;
    }

    /**
     * Takes any other prefix, such as pdsh's host or iperf3's title, from what stands before the tool's landmarks. Lines
     * with the same prefix are put together, since hosts that print side by side each make a run of their own.
     */
    static ToolOutput withoutOthers(ToolOutput output, List<Pattern> landmarks) {
        List<String> all = output.all();
        String shapes = output.withoutRepeats().all().stream()
                .flatMap(line -> prefix(line, landmarks).stream())
                .map(LinePrefixes::shape)
                .distinct()
                .limit(MOST_SHAPES)
                .collect(joining("|"));
        Pattern prefix = Pattern.compile(shapes);
        if (shapes.isEmpty()
                || all.stream().filter(line -> prefix.matcher(line).lookingAt()).count()
                        < Math.min(FEWEST_LINES, all.size())) {
            return output;
        }
        Map<String, List<String>> bySource = new LinkedHashMap<>();
        String source = "";
        for (String line : output.lines()) {
            Matcher match = prefix.matcher(line);
            source = match.lookingAt() ? match.group().strip() : source;
            bySource.computeIfAbsent(source, first -> new ArrayList<>()).add(without(prefix, line));
        }
        return new ToolOutput(
                bySource.values().stream().flatMap(List::stream).toList(), without(prefix, output.tail()));
    }

    /** Docker's log files hold each line as JSON. */
    private static String unwrapped(String record) {
        try {
            return Json.MAPPER.readTree(record).path("log").asText().stripTrailing();
        } catch (JsonProcessingException cutOff) {
            return "";
        }
    }

    private static String without(Pattern prefix, String line) {
        Matcher match = prefix.matcher(line);
        return match.lookingAt() ? line.substring(match.end()).strip() : line;
    }

    private static Optional<String> prefix(String line, List<Pattern> landmarks) {
        return landmarks.stream()
                .map(landmark -> landmark.matcher(line))
                .filter(Matcher::find)
                .map(Matcher::start)
                .min(Integer::compare)
                // A landmark may be deep inside a line of JSON.
                .map(start -> StringUtils.substringBefore(line.substring(0, start), "{"))
                .filter(PLAUSIBLE.asMatchPredicate());
    }

    /** A pattern for the same prefix with other numbers in it. */
    private static String shape(String prefix) {
        return PART.matcher(prefix.strip())
                        .results()
                        .map(part -> part.group(1) != null
                                ? "\\d++"
                                : part.group(2) != null ? "\\s++" : Pattern.quote(part.group()))
                        .collect(joining())
                + (prefix.equals(prefix.stripTrailing()) ? "" : "(?:\\s|$)");
    }
}
