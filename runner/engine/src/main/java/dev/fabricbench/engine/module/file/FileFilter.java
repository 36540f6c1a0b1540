package dev.fabricbench.engine.module.file;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.node.FileStatus;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.node.Tree;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.engine.yaml.Glob;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The conditions of a find task. */
final class FileFilter implements Predicate<Tree.Entry> {
    private static final Option<List<String>> PATTERNS =
            Option.texts("patterns", "Names to match.").alias("pattern");
    private static final Option<List<String>> EXCLUDES =
            Option.texts("excludes", "Names to leave out.").alias("exclude");
    private static final Option<Boolean> USE_REGEX =
            Option.flag("use_regex", "The names are regular expressions, not wildcards.");
    private static final Option<String> FILE_TYPE = Option.text("file_type", "The kind of file.")
            .oneOf("any", "directory", "file", "link")
            .orElse("file");
    private static final Option<Boolean> HIDDEN = Option.flag("hidden", "Include names that start with a dot.");
    private static final Option<String> AGE = Option.text("age", "At least this old, as `2d`; at most, if negative.");
    private static final Option<String> AGE_STAMP = Option.text("age_stamp", "The time that counts.")
            .oneOf("atime", "ctime", "mtime")
            .orElse("mtime");
    private static final Option<String> SIZE =
            Option.text("size", "At least this large, as `10m`; at most, if negative.");
    private static final Option<String> CONTAINS =
            Option.text("contains", "A regular expression that the start of a line matches.");
    private static final Option<Boolean> READ_WHOLE_FILE =
            Option.flag("read_whole_file", "Search for `contains` in the whole text.");
    private static final Pattern AMOUNT = Pattern.compile("(-?\\d{1,15})([a-z]?)");
    private static final Map<String, Long> SECONDS =
            Map.of("", 1L, "s", 1L, "m", 60L, "h", 3600L, "d", 86_400L, "w", 604_800L);
    private static final Map<String, Long> BYTES =
            Map.of("", 1L, "b", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

    private final ModuleArguments arguments;
    private final TaskHost node;
    private final List<Predicate<String>> wanted;
    private final List<Predicate<String>> excluded;
    private final Optional<Double> age;
    private final Optional<Double> size;
    private final double now;

    FileFilter(ModuleArguments arguments, TaskHost node) {
        this.arguments = arguments;
        this.node = node;
        wanted = names(arguments.get(PATTERNS), arguments.get(USE_REGEX));
        excluded = names(arguments.get(EXCLUDES), arguments.get(USE_REGEX));
        age = arguments.find(AGE).map(text -> amount("age", text, SECONDS));
        size = arguments.find(SIZE).map(text -> amount("size", text, BYTES));
        now = age.isEmpty()
                ? 0
                : Double.parseDouble(node.output(TaskHost.tool("date", "+%s.%N"), "read the time")
                        .strip());
    }

    static void declare(ModuleSpecBuilder spec) {
        spec.options(PATTERNS, EXCLUDES, USE_REGEX, FILE_TYPE, HIDDEN, AGE, AGE_STAMP, SIZE, CONTAINS, READ_WHOLE_FILE)
                .unsupported("mode", "exact_mode", "encoding");
    }

    @Override
    public boolean test(Tree.Entry entry) {
        String name = PosixPaths.basename(entry.path());
        FileStatus status = entry.status();
        return (arguments.get(HIDDEN) || !name.startsWith("."))
                && (wanted.isEmpty() || wanted.stream().anyMatch(pattern -> pattern.test(name)))
                && excluded.stream().noneMatch(pattern -> pattern.test(name))
                && within(now - stamp(status), age)
                && switch (arguments.get(FILE_TYPE)) {
                    case "directory" -> status.isDirectory();
                    case "link" -> status.isLink();
                    case "any" -> !status.isRegular() || within((double) status.size(), size);
                    default -> status.isRegular() && within((double) status.size(), size) && hasContent(entry.path());
                };
    }

    private double stamp(FileStatus status) {
        return switch (arguments.get(AGE_STAMP)) {
            case "atime" -> status.accessed();
            case "ctime" -> status.statusChanged();
            default -> status.modified();
        };
    }

    private boolean hasContent(String path) {
        if (!arguments.has(CONTAINS)) {
            return true;
        }
        RemoteFile file = node.inspect(Inspection.of(path).withContent());
        if (!file.allows('r')) {
            return false;
        }
        String text = Lines.withLineFeeds(new String(file.content(), UTF_8));
        PythonRegex pattern = PythonRegex.compile(arguments.get(CONTAINS));
        return arguments.get(READ_WHOLE_FILE)
                ? pattern.isIn(text)
                : Lines.withEndings(text).stream()
                        .anyMatch(line -> pattern.match(line).isPresent());
    }

    private static boolean within(double value, Optional<Double> bound) {
        return bound.map(limit -> limit >= 0 ? value >= limit : value <= -limit).orElse(true);
    }

    private static List<Predicate<String>> names(List<String> patterns, boolean regex) {
        return patterns.stream()
                .map(text -> regex ? startsWith(text) : Glob.compile(text).asMatchPredicate())
                .toList();
    }

    private static Predicate<String> startsWith(String regex) {
        PythonRegex pattern = PythonRegex.compile(regex);
        return name -> pattern.match(name).isPresent();
    }

    private static double amount(String option, String text, Map<String, Long> units) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        Long unit = amount.matches() ? units.get(amount.group(2)) : null;
        if (unit == null) {
            throw failed("find: " + option + " '" + text + "' must be a whole number, with or without one of the units"
                    + String.join(" ", new TreeSet<>(units.keySet())) + ".");
        }
        return Double.parseDouble(amount.group(1)) * unit;
    }
}
