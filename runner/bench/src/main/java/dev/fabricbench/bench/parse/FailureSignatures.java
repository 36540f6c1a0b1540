package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Says why a launch failed, hung or fell back, by the signatures in failures.yaml. */
public final class FailureSignatures {
    private static final int LAST_LINES = 8;
    private static final int LONGEST_LINE = 500;
    private static final List<Signature> SIGNATURES = load();

    private FailureSignatures() {}

    /** The known failures in a log that need not hold results, such as a server's. */
    public static List<Finding> in(String text) {
        return in(ToolOutput.of(text), true);
    }

    /** The findings for a launch that went wrong. Without a known error, or a warning near the end, the last lines. */
    public static List<Finding> explain(ParsedOutput parsed, String text) {
        List<String> lines = lines(ToolOutput.of(text));
        List<String> last = lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size());
        if (parsed.findings().stream()
                .anyMatch(finding -> finding.isError() || !Collections.disjoint(finding.lines(), last))) {
            return parsed.findings();
        }
        Finding unknown = Finding.warning(
                        "failure-unknown",
                        lines.isEmpty() ? "The tool printed nothing." : "The output ends with no failure that we know.",
                        "Read the log from its last lines up; doctor checks the nodes.")
                .shownBy(last);
        return Stream.concat(parsed.findings().stream(), Stream.of(unknown)).toList();
    }

    static List<Finding> in(ToolOutput output, boolean hasResults) {
        List<String> lines = lines(output).stream().distinct().toList();
        List<Finding> causes = matching(lines, signature -> !signature.symptom() && !signature.onlyWithoutResults());
        if (causes.stream().anyMatch(Finding::isError)) {
            return causes;
        }
        List<Finding> symptoms = matching(lines, Signature::symptom);
        if (symptoms.isEmpty() && !hasResults) {
            symptoms = matching(lines, Signature::onlyWithoutResults);
        }
        return Stream.concat(causes.stream(), symptoms.stream().limit(1)).toList();
    }

    static List<Signature> signatures() {
        return SIGNATURES;
    }

    private static List<Finding> matching(List<String> lines, Predicate<Signature> kind) {
        return SIGNATURES.stream()
                .filter(kind)
                .flatMap(signature -> signature.in(lines).stream())
                .toList();
    }

    private static List<String> lines(ToolOutput output) {
        return output.all().stream()
                .filter(line -> !line.isEmpty())
                .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
                .toList();
    }

    private static List<Signature> load() {
        try (InputStream data = requireNonNull(FailureSignatures.class.getResourceAsStream("failures.yaml"))) {
            Object entries = new Yaml(new SafeConstructor(new LoaderOptions())).load(data);
            return Json.MAPPER.convertValue(entries, new TypeReference<List<Signature>>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
