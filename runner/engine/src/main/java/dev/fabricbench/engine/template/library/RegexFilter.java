package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.template.python.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Filters that take a regular expression. */
enum RegexFilter implements Builtin {
    REGEX_REPLACE("pattern? replacement? ignorecase? multiline? count? mandatory_count?"),
    REGEX_SEARCH("regex * ignorecase? multiline?"),
    REGEX_FINDALL("regex multiline? ignorecase?"),
    REGEX_ESCAPE("re_type?");

    private final String signature;

    RegexFilter(String signature) {
        this.signature = signature;
    }

    @Override
    public String signature() {
        return signature;
    }

    static PythonRegex compile(String regex, Call call) {
        return PythonRegex.compile(
                regex,
                (call.flag("ignorecase") ? Pattern.CASE_INSENSITIVE : 0)
                        | (call.flag("multiline") ? Pattern.MULTILINE : 0));
    }

    @Override
    public @Nullable Object apply(Call call) {
        return switch (this) {
            case REGEX_REPLACE -> replace(compile(Texts.require(call.get("pattern", "")), call), call);
            case REGEX_SEARCH -> search(compile(call.text("regex"), call), call);
            case REGEX_FINDALL -> findAll(compile(call.text("regex"), call).all(call.str()));
            case REGEX_ESCAPE ->
                switch (call.text("re_type", "python")) {
                    case "python" -> PythonRegex.escape(call.str());
                    case "posix_basic" -> call.str().replaceAll("[\\]\\[.^$*\\\\]", "\\\\$0");
                    default -> throw new TemplateException("re_type must be python or posix_basic");
                };
        };
    }

    private static String replace(PythonRegex regex, Call call) {
        int count = call.integer("count", 0);
        int required = call.integer("mandatory_count", 0);
        if (required != 0) {
            int found = Math.min(regex.all(call.str()).size(), count > 0 ? count : Integer.MAX_VALUE);
            if (found != required) {
                throw new TemplateException(
                        "the pattern should match " + required + " times, but matches " + found + " times");
            }
        }
        return regex.replace(call.str(), Texts.require(call.get("replacement", "")), count);
    }

    private static @Nullable Object search(PythonRegex regex, Call call) {
        MatchResult match = regex.search(call.str()).orElse(null);
        List<@Nullable Object> groups = new ArrayList<>();
        for (Object argument : call.rest()) {
            Matcher reference = Pattern.compile("\\\\(?:(\\d+)|g<(\\S+)>)").matcher(Texts.require(argument));
            if (!reference.lookingAt()) {
                throw new TemplateException("name a group as \\1 or \\g<name>");
            }
            groups.add(match != null ? regex.group(match, reference.group(reference.group(1) != null ? 1 : 2)) : null);
        }
        return match == null ? null : groups.isEmpty() ? match.group() : groups;
    }

    private static List<Object> findAll(List<MatchResult> matches) {
        List<Object> found = new ArrayList<>();
        for (MatchResult match : matches) {
            List<String> groups = new ArrayList<>();
            for (int i = Math.min(1, match.groupCount()); i <= match.groupCount(); i++) {
                groups.add(Objects.toString(match.group(i), ""));
            }
            found.add(groups.size() == 1 ? groups.get(0) : new Tuple(groups));
        }
        return found;
    }
}
