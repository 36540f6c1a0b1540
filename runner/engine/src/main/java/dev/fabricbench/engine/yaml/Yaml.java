package dev.fabricbench.engine.yaml;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Reads YAML, and JSON in its place, as Ansible does. Every mistake is a {@link ProblemException}. */
public final class Yaml {
    public static final int MAX_DEPTH = 100;
    /** Counted with every alias expanded. */
    public static final int MAX_VALUES = 1_000_000;
    /** Counted in the same way. */
    public static final int MAX_CHARACTERS = 64 << 20;
    /** SnakeYAML's time grows with the square of a line's length. */
    public static final int MAX_LINE_LENGTH = 1 << 20;

    /** Text copied from a web page has it in indentation, or after a key or a dash, where YAML takes it for a letter. */
    static final Pattern MISPLACED_NO_BREAK_SPACE = Pattern.compile("[ -]*+(?:[\\w.]++:)?\u00a0");

    private Yaml() {}

    /** Reads a file that holds one document. An empty file is a null scalar. */
    public static YamlNode read(Path file) {
        return parse(TextFiles.read(file), file.toString());
    }

    /**
     * Parses one document.
     *
     * @param source what messages call the text, such as a file's name
     */
    public static YamlNode parse(String text, String source) {
        return asJson(text, source).orElseGet(() -> parseOne(text, source));
    }

    /** Parses one document by YAML's rules alone, even if it is valid JSON. */
    public static YamlNode parseOne(String text, String source) {
        List<YamlNode> documents = parseAll(text, source);
        if (documents.size() > 1) {
            throw ProblemException.invalid(
                    documents.get(1).location(), "a second YAML document starts here. Remove the '---' before it.");
        }
        return documents.isEmpty() ? new YamlNode.Scalar(null, "", new Location(source, 1)) : documents.get(0);
    }

    public static List<YamlNode> parseAll(String text, String source) {
        if (Vault.isEncrypted(text)) {
            throw Composer.vault(Location.of(source));
        }
        checkLineLengths(text, source);
        try {
            return new Composer(text, source).documents();
        } catch (MarkedYAMLException e) {
            throw explain(e, text, source);
        } catch (ReaderException e) {
            String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())) + 1);
            throw ProblemException.invalid(
                    new Location(source, (int) before.lines().count()),
                    String.format(
                            "invalid YAML: the control character U+%04X is not allowed. Remove it.", e.getCodePoint()));
        } catch (YAMLException | IllegalArgumentException e) {
            throw ProblemException.invalid(Location.of(source), "invalid YAML: " + e.getMessage());
        }
    }

    /** Ansible tries JSON first, which differs from YAML in tabs, escapes and numbers such as 1e3. */
    private static Optional<YamlNode> asJson(String text, String source) {
        String start = text.stripLeading();
        if (!start.startsWith("{") && !start.startsWith("[")) {
            return Optional.empty();
        }
        return new Problems().attempt(() -> JsonReader.parse(text, source));
    }

    private static void checkLineLengths(String text, String source) {
        int start = 0;
        for (int line = 1; text.length() - start > MAX_LINE_LENGTH; line++) {
            int end = text.indexOf('\n', start);
            if (end < 0 || end - start > MAX_LINE_LENGTH) {
                throw ProblemException.invalid(
                        new Location(source, line),
                        "the line is longer than the limit of " + MAX_LINE_LENGTH + " characters.");
            }
            start = end + 1;
        }
    }

    static ProblemException noBreakSpace(Location location) {
        return ProblemException.invalid(
                location, "the line holds a no-break space (U+00A0). Replace it with a space, or quote the text.");
    }

    private static ProblemException explain(MarkedYAMLException error, String text, String source) {
        Mark mark = error.getProblemMark();
        // Such a line reads as the start of a text, so the parser may stumble only on the next one.
        List<String> lines = text.lines().limit(mark.getLine() + 1L).toList();
        for (int index = Math.max(0, lines.size() - 2); index < lines.size(); index++) {
            if (MISPLACED_NO_BREAK_SPACE.matcher(lines.get(index)).lookingAt()) {
                return noBreakSpace(new Location(source, index + 1));
            }
        }
        Mark context = error.getContextMark();
        String message = "invalid YAML: " + error.getProblem();
        if (context != null && context.getLine() != mark.getLine()) {
            message += ", " + error.getContext() + " that starts on line " + (context.getLine() + 1);
        }
        String snippet = mark.get_snippet();
        if (snippet.contains(": {{") || snippet.contains("- {{")) {
            message += ". " + Composer.QUOTE_TEMPLATES;
        } else if (String.valueOf(error.getContext()).contains("alias")) {
            message += ". Quote text that starts with *, or it is taken for an alias.";
        } else if (snippet.contains("```")) {
            message = "invalid YAML: ``` belongs to the Markdown around it. Remove the line.";
        } else if (String.valueOf(error.getProblem()).contains("(TAB)")) {
            message = "invalid YAML: a TAB cannot stand here. Indent with spaces.";
        }
        return ProblemException.invalid(new Location(source, mark.getLine() + 1), message);
    }
}
