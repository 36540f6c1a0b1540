package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.Python;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code version} test. Each kind of version becomes a list, and lists compare as in Python. */
final class Versions {
    private static final Pattern LOOSE_PART = Pattern.compile("([0-9]+)|[a-z]+|[^0-9a-z.]+");
    private static final Pattern STRICT = Pattern.compile("(\\d+)\\.(\\d+)(?:\\.(\\d+))?(?:([ab])(\\d+))?");
    private static final Pattern SEMANTIC =
            Pattern.compile("(N)\\.(N)\\.(N)(?:-([-0-9a-zA-Z.]+))?(?:\\+[-0-9a-zA-Z.]+)?".replace("N", "0|[1-9]\\d*"));
    private static final Pattern PEP_440 = Pattern.compile(
            "v?(?:(?<epoch>\\d+)!)?(?<release>\\d+(?:\\.\\d+)*)(?:[-_.]?(?<stage>alpha|beta|preview|pre|rc|a|b|c)[-_.]?(?<pre>\\d*))?"
                    + "(?:(?:-(?=\\d)|[-_.]?(?:post|rev|r)[-_.]?)(?<post>\\d*))?(?:[-_.]?dev[-_.]?(?<dev>\\d*))?(?:\\+(?<local>[a-z0-9]+(?:[-_.][a-z0-9]+)*))?");
    private static final String FINAL_RELEASE = "z";

    private Versions() {}

    static boolean compare(Call call) {
        if (!Python.isTrue(call.subject()) || !call.flag("version")) {
            throw new TemplateException("a version cannot be empty");
        }
        if (call.get("strict") != null && call.get("version_type") != null) {
            throw new TemplateException("give either strict or version_type");
        }
        String type = call.flag("strict") ? "strict" : call.text("version_type", "loose");
        int order = Comparison.order(parse(call.str(), type), parse(Python.str(call.get("version")), type));
        return comparison(call.text("operator", "eq")).holds((long) order, 0L);
    }

    private static Comparison comparison(String operator) {
        return switch (operator) {
            case "==", "=", "eq" -> Comparison.EQUAL;
            case "!=", "<>", "ne" -> Comparison.NOT_EQUAL;
            case "<", "lt" -> Comparison.LESS;
            case "<=", "le" -> Comparison.AT_MOST;
            case ">", "gt" -> Comparison.GREATER;
            case ">=", "ge" -> Comparison.AT_LEAST;
            default ->
                throw new TemplateException("the operator must be one of == != < <= > >=, not '" + operator + "'");
        };
    }

    private static List<?> parse(String version, String type) {
        return switch (type) {
            case "loose" ->
                LOOSE_PART
                        .matcher(version)
                        .results()
                        .map(part -> part.group(1) == null ? part.group() : number(part.group()))
                        .toList();
            case "strict" -> strict(match(STRICT, version, type));
            case "semver", "semantic" -> semantic(match(SEMANTIC, version, type));
            case "pep440" -> pep440(match(PEP_440, version.strip().toLowerCase(Locale.ROOT), type));
            default -> throw new TemplateException("version_type must be loose, strict, semver or pep440");
        };
    }

    private static List<?> strict(Matcher parts) {
        return List.of(
                number(parts.group(1)),
                number(parts.group(2)),
                number(parts.group(3)),
                Objects.toString(parts.group(4), FINAL_RELEASE),
                number(parts.group(5)));
    }

    private static List<?> semantic(Matcher parts) {
        return List.of(
                number(parts.group(1)),
                number(parts.group(2)),
                number(parts.group(3)),
                parts.group(4) == null,
                identifiers(parts.group(4), "\\.", true));
    }

    private static List<?> pep440(Matcher parts) {
        boolean isPost = parts.group("post") != null;
        boolean isDevelopment = parts.group("dev") != null;
        String written = parts.group("stage");
        String stage = written == null
                ? (isDevelopment && !isPost ? "" : FINAL_RELEASE)
                : "ab".indexOf(written.charAt(0)) >= 0 ? written.substring(0, 1) : "rc";
        return List.of(
                number(parts.group("epoch")),
                identifiers(parts.group("release").replaceFirst("(\\.0+)+$", ""), "\\.", true),
                List.of(stage, number(parts.group("pre"))),
                List.of(isPost, number(parts.group("post"))),
                List.of(!isDevelopment, number(parts.group("dev"))),
                identifiers(parts.group("local"), "[-_.]", false));
    }

    /** Pairs each part with a flag, so that numbers and words are never compared with each other. */
    private static List<?> identifiers(@Nullable String text, String separator, boolean numbersFirst) {
        return text == null
                ? List.of()
                : Arrays.stream(text.split(separator, -1))
                        .map(part -> part.matches("\\d+")
                                ? List.of(!numbersFirst, number(part))
                                : List.of(numbersFirst, part))
                        .toList();
    }

    private static Object number(@Nullable String digits) {
        return new BigInteger("0" + Objects.toString(digits, ""));
    }

    private static Matcher match(Pattern pattern, String version, String type) {
        Matcher parts = pattern.matcher(version);
        if (!parts.matches()) {
            throw new TemplateException("'" + version + "' is not a version of the type " + type);
        }
        return parts;
    }
}
