package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.NumberParser;
import dev.fabricbench.engine.template.python.Numbers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A lookup's options, which may be arguments of the call or words such as {@code length=12} in a term. */
final class TermOptions {
    private static final Pattern WORD = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|'([^']*)'|(\\S*))\\s*");

    private final Call call;
    private final Map<String, String> written = new HashMap<>();

    TermOptions(String words, List<String> names, Call call) {
        this.call = call;
        Matcher word = WORD.matcher(words.strip());
        while (word.regionStart() < word.regionEnd()) {
            if (!word.lookingAt()) {
                throw new TemplateException("write its options as name=value");
            }
            if (!names.contains(word.group(1))) {
                throw new TemplateException(Suggestions.unknown("option", word.group(1), names));
            }
            written.put(word.group(1), word.group(word.group(2) != null ? 2 : word.group(3) != null ? 3 : 4));
            word.region(word.end(), word.regionEnd());
        }
    }

    @Nullable
    Object get(String name) {
        return written.containsKey(name) ? written.get(name) : call.get(name);
    }

    String text(String name, String fallback) {
        return get(name) == null ? fallback : Python.str(get(name));
    }

    long integer(String name, long fallback) {
        return get(name) == null
                ? fallback
                : Numbers.toLong(NumberParser.integer(text(name, ""), 10)
                        .orElseThrow(() -> new TemplateException(name + " must be a whole number")));
    }
}
