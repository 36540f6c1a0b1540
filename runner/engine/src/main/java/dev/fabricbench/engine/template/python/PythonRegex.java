package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.yaml.PythonLiteral;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression in the dialect of Python's {@code re}. Every failure is a {@link TemplateException}. */
public final class PythonRegex {
    private static final int CACHE_SIZE = 1000;
    private static final Map<String, PythonRegex> CACHE = new ConcurrentHashMap<>();

    private final Pattern pattern;
    private final Map<String, Integer> groupNames;

    private PythonRegex(String regex, int flags) {
        RegexTranslator translator = new RegexTranslator(regex, flags);
        try {
            this.pattern = Pattern.compile(
                    translator.translate(), flags | Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS);
        } catch (PatternSyntaxException e) {
            throw translator.invalid(e.getDescription());
        }
        this.groupNames = translator.groupNames();
    }

    public static PythonRegex compile(String regex) {
        return compile(regex, 0);
    }

    /** Compiles with any of Pattern's flags CASE_INSENSITIVE, MULTILINE and DOTALL. */
    public static PythonRegex compile(String regex, int flags) {
        String key = flags + ":" + regex;
        PythonRegex compiled = CACHE.get(key);
        if (compiled == null) {
            compiled = new PythonRegex(regex, flags);
            if (CACHE.size() < CACHE_SIZE) {
                CACHE.put(key, compiled);
            }
        }
        return compiled;
    }

    /** Gives {@code re.escape(text)}. */
    public static String escape(String text) {
        return text.replaceAll("[()\\[\\]{}?*+\\-|^$\\\\.&~#\\s]", "\\\\$0");
    }

    public int groupCount() {
        return pattern.matcher("").groupCount();
    }

    public boolean isIn(String text) {
        return BoundedSearch.run(pattern, text, Matcher::find);
    }

    /** Gives {@code re.search}. The groups of a match have Python's numbers, but no names. */
    public Optional<MatchResult> search(String text) {
        return first(text, Matcher::find);
    }

    /** Gives {@code re.match}. */
    public Optional<MatchResult> match(String text) {
        return first(text, Matcher::lookingAt);
    }

    /** Gives {@code re.fullmatch}. */
    public Optional<MatchResult> fullMatch(String text) {
        return first(text, Matcher::matches);
    }

    /** Gives {@code re.finditer}. */
    public List<MatchResult> all(String text) {
        List<MatchResult> all = BoundedSearch.run(
                pattern,
                text,
                matcher ->
                        matcher.results().limit(EvaluationLimits.MAX_ITEMS + 1).toList());
        if (all.size() > EvaluationLimits.MAX_ITEMS) {
            throw new TemplateException(
                    "the regular expression matches more than the limit of " + EvaluationLimits.MAX_ITEMS + " times");
        }
        return all;
    }

    /** Gives a group of a match by its number or name, or null if it took no part. */
    public @Nullable String group(MatchResult match, String name) {
        boolean numbered = !name.isEmpty()
                && name.length() < 4
                && Texts.stripStart(name, "0123456789").isEmpty();
        int number = numbered ? Integer.parseInt(name) : groupNames.getOrDefault(name, -1);
        if (number < 0 || number > match.groupCount()) {
            throw new TemplateException("the regular expression has no group '" + name + "'");
        }
        return match.group(number);
    }

    /** Gives {@code re.sub}. A count of 0 replaces every match. */
    public String replace(String text, String template, int count) {
        return BoundedSearch.run(pattern, text, match -> {
            StringBuilder out = new StringBuilder();
            for (int done = 0; (count == 0 || done < count) && match.find(); done++) {
                match.appendReplacement(out, "");
                EvaluationLimits.characters(out.append(expand(match, template)).length());
            }
            return match.appendTail(out).toString();
        });
    }

    /** Fills in a replacement's {@code \1}, {@code \g<name>} and escapes such as {@code \n}. */
    public String expand(MatchResult match, String template) {
        StringBuilder out = new StringBuilder();
        int position = 0;
        for (int slash = template.indexOf('\\'); slash >= 0; slash = template.indexOf('\\', position)) {
            out.append(template, position, slash);
            position = endOfEscape(template, slash);
            out.append(unescape(match, template.substring(slash + 1, position)));
        }
        return out.append(template, position, template.length()).toString();
    }

    private Optional<MatchResult> first(String text, Predicate<Matcher> finds) {
        return BoundedSearch.run(
                pattern,
                text,
                matcher -> finds.test(matcher) ? Optional.of(matcher.toMatchResult()) : Optional.empty());
    }

    private static int endOfEscape(String template, int slash) {
        int end = template.startsWith("g<", slash + 1) ? template.indexOf('>', slash) + 1 : slash + 2;
        if (end == 0 || end > template.length()) {
            throw new TemplateException("the replacement ends in an incomplete escape. Write \\\\ for a backslash");
        }
        return Math.max(end, RegexTranslator.endOfDigits(template, slash + 1));
    }

    private String unescape(MatchResult match, String escape) {
        char kind = escape.charAt(0);
        if (RegexTranslator.isOctal(escape) || "abfnrtv\\".indexOf(kind) >= 0) {
            return PythonLiteral.unescape("\\" + escape);
        } else if (escape.startsWith("g<")) {
            return Objects.toString(group(match, escape.substring(2, escape.length() - 1)), "");
        } else if (Character.isDigit(kind)) {
            return Objects.toString(group(match, escape), "");
        } else if (kind < 128 && Character.isLetter(kind)) {
            throw new TemplateException(
                    "the replacement has the unknown escape \\" + kind + ". Write \\\\ for a backslash");
        }
        return "\\" + escape;
    }
}
