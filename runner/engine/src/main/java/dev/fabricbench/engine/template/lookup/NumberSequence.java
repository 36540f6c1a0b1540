package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.python.PercentFormat;
import dev.fabricbench.engine.template.python.Range;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One term of the lookup {@code sequence}: {@code start=1 end=8 format=cn%02d}, or {@code 1-8/2:cn%02d}. */
final class NumberSequence {
    private static final List<String> OPTIONS = List.of("start", "end", "stride", "format", "count");
    private static final Pattern SHORT_FORM = Pattern.compile("(?:(\\w+)-)?(\\w+)(?:/(\\w+))?(?::(.+))?");

    private final TermOptions options;

    NumberSequence(String term, Call call) {
        Matcher shortForm = SHORT_FORM.matcher(term);
        options = new TermOptions(shortForm.matches() ? spellOut(shortForm) : term, OPTIONS, call);
    }

    private static String spellOut(Matcher shortForm) {
        StringJoiner words = new StringJoiner(" ");
        for (int group = 1; group <= shortForm.groupCount(); group++) {
            if (shortForm.group(group) != null) {
                words.add(OPTIONS.get(group - 1) + "=\"" + shortForm.group(group) + "\"");
            }
        }
        return words.toString();
    }

    List<String> items() {
        if ((options.get("end") == null) == (options.get("count") == null)) {
            throw new TemplateException("it needs either end or count");
        }
        long start = options.integer("start", 1);
        long stride = options.integer("stride", 1);
        long end = options.integer("end", start + options.integer("count", 0) * stride - 1);
        if (stride == 0 || options.integer("count", 1) == 0) {
            return List.of();
        }
        if (stride > 0 ? end < start : end > start) {
            throw new TemplateException("the stride leads away from the end. To count backwards, make it negative");
        }
        String format = options.text("format", "%d");
        return new Range(start, end + Long.signum(stride), stride)
                .stream().map(number -> PercentFormat.format(format, number)).toList();
    }
}
