package dev.fabricbench.engine.module.file;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.node.FileStatus;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The times that a task wants a file to have: each "preserve", "now" or a time in the node's zone. */
record FileTimes(String modified, String accessed) {
    private static final String FORMS = "`now`, `preserve` or `YYYYmmddHHMM.SS`.";
    private static final Option<String> MODIFIED = Option.text("modification_time", FORMS);
    private static final Option<String> ACCESSED = Option.text("access_time", FORMS);
    private static final Pattern TIME = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)\\.(\\d\\d?)");

    static void declare(ModuleSpecBuilder spec) {
        spec.options(MODIFIED, ACCESSED).unsupported("modification_time_format", "access_time_format");
    }

    static FileTimes from(ModuleArguments arguments, boolean touch) {
        String otherwise = touch ? "now" : "preserve";
        return new FileTimes(
                arguments.find(MODIFIED).orElse(otherwise),
                arguments.find(ACCESSED).orElse(otherwise));
    }

    /** Sets the times on a file that may have been made since it was inspected, and says whether they changed. */
    boolean applyTo(TaskHost node, RemoteFile file) {
        List<List<String>> steps = new ArrayList<>();
        if (modified.equals("now") && accessed.equals("now")) {
            // Only this form is open to those who may write the file but do not own it.
            steps.add(List.of("touch", "-c", "--", file.path()));
        } else {
            step(node, file, "-m", modified, FileStatus::modified).ifPresent(steps::add);
            step(node, file, "-a", accessed, FileStatus::accessed).ifPresent(steps::add);
        }
        if (!steps.isEmpty() && !node.checkMode()) {
            node.steps(steps, "set the times of " + file.path());
        }
        return !steps.isEmpty();
    }

    private static Optional<List<String>> step(
            TaskHost node, RemoteFile file, String flag, String wanted, Function<FileStatus, Double> current) {
        if (wanted.equals("preserve")) {
            return Optional.empty();
        }
        if (wanted.equals("now")) {
            return Optional.of(List.of("touch", "-c", flag, "--", file.path()));
        }
        Matcher time = TIME.matcher(wanted);
        if (!time.matches()) {
            throw failed("'" + wanted + "' is not a time. Write now, preserve or YYYYmmddHHMM.SS, in quotes.");
        }
        String seconds = node.output(
                        TaskHost.tool("date", "-d", time.replaceFirst("$1-$2-$3 $4:$5:$6"), "+%s"),
                        "read the time " + wanted)
                .strip();
        return file.status().map(current).equals(Optional.of(Double.valueOf(seconds)))
                ? Optional.empty()
                : Optional.of(List.of("touch", "-c", flag, "-d", "@" + seconds, "--", file.path()));
    }
}
