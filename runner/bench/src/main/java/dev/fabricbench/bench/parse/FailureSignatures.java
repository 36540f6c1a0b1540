package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The known failures: those of this package's failures.yaml, and those that tools add in theirs. */
public final class FailureSignatures {
    private static final String FILE = "failures.yaml";
    private static final List<String> INHERITED =
            List.of("severity", "role", "of_its_node", "explains", "message", "fix");

    private static final List<ObjectNode> ENTRIES = entries(FailureSignatures.class);
    private static final List<Signature> COMMON = signatures(ENTRIES);
    private static final ClassValue<List<Signature>> BESIDE = new ClassValue<>() {
        @Override
        protected List<Signature> computeValue(Class<?> tool) {
            return signatures(entries(tool));
        }
    };

    private final List<Signature> own;

    private FailureSignatures(List<Signature> own) {
        this.own = own;
    }

    /** With those of the failures.yaml beside a tool's class, if there is one, and with its programs being absent. */
    public static FailureSignatures of(Class<?> tool, List<String> programs) {
        List<Signature> own = new ArrayList<>(BESIDE.get(tool));
        if (!programs.isEmpty()) {
            ObjectNode missing = Json.MAPPER.createObjectNode().put("code", "program-missing");
            missing.putArray("patterns")
                    .add(programs.stream().collect(joining("|", "\\b(?:", "): (?:command )?not found")));
            own.addAll(signatures(List.of(missing)));
        }
        return new FailureSignatures(own);
    }

    /** The finding of a common signature, for a parser that sees the same failure in another form. */
    public static Finding finding(String code) {
        return COMMON.stream()
                .filter(signature -> signature.code().equals(code))
                .map(Signature::finding)
                .findFirst()
                .orElseThrow();
    }

    public FailureSignatures and(FailureSignatures other) {
        return new FailureSignatures(
                Stream.concat(own.stream(), other.own.stream()).toList());
    }

    /** One finding for each fault in a log that need not hold results, such as a server's. */
    public List<Finding> in(String text) {
        return in(ToolOutput.of(text));
    }

    public List<Finding> in(ToolOutput output) {
        return in(output, true);
    }

    /** Nothing tells whether a job has got anywhere, so a doubtful symptom is shown, but silence is no fault. */
    public List<Finding> inJobLog(ToolOutput output) {
        return in(output, signature -> signature.role() == Signature.Role.SYMPTOM);
    }

    List<Finding> in(ToolOutput output, boolean hasResults) {
        return in(output, signature -> !hasResults);
    }

    /** The predicate chooses among the signatures whose lines healthy runs print too. */
    private List<Finding> in(ToolOutput output, Predicate<Signature> doubtful) {
        ToolOutput brief = output.withoutRepeats();
        List<String> lines = brief.quotable();
        List<Transport> nccl = NcclLog.read(brief).transports();
        List<Finding> found = FindingRanker.rank(matching(lines, nccl, signature -> !signature.onlyWithoutResults()));
        return found.stream().anyMatch(Finding::isError)
                ? found
                : Stream.concat(
                                found.stream(),
                                matching(lines, nccl, doubtful.and(Signature::onlyWithoutResults)).stream()
                                        .limit(1))
                        .toList();
    }

    /** In the order of precedence. */
    static List<Signature> common() {
        return COMMON;
    }

    private List<Finding> matching(List<String> lines, List<Transport> nccl, Predicate<Signature> wanted) {
        return Stream.concat(COMMON.stream(), own.stream())
                .filter(wanted)
                .flatMap(signature -> signature.in(lines, nccl).stream())
                .toList();
    }

    private static List<Signature> signatures(List<ObjectNode> entries) {
        Map<String, ObjectNode> firsts = new HashMap<>();
        ENTRIES.forEach(entry -> firsts.putIfAbsent(entry.path("code").asText(), entry));
        return entries.stream()
                .map(entry -> firsts.getOrDefault(entry.path("code").asText(), entry)
                        .deepCopy()
                        .retain(INHERITED)
                        .<ObjectNode>setAll(entry))
                .map(entry -> Json.MAPPER.convertValue(entry, Signature.class))
                .toList();
    }

    private static List<ObjectNode> entries(Class<?> owner) {
        try (InputStream data = owner.getResourceAsStream(FILE)) {
            if (data == null) {
                return List.of();
            }
            Object entries = new Yaml(new SafeConstructor(new LoaderOptions())).load(data);
            return Json.MAPPER.convertValue(entries, new TypeReference<List<ObjectNode>>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
