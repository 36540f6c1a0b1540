package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.tool.SavedOutput;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads a saved output as a live launch's would be read. */
@Command(
        name = "parse",
        footer = "%nExample: fabricbench parse slurm-4711.out",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Read a benchmark's saved output or a job's log: its figures, transports and failures.")
final class ParseCommand implements Callable<Integer> {
    private static final long LARGEST_FILE = 64 << 20;

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..2",
            paramLabel = "[TOOL] FILE",
            hideParamSyntax = true,
            completionCandidates = ToolNames.class,
            description =
                    "The file, of at most 64 MiB. Its tool is recognised, unless you name one of ${COMPLETION-CANDIDATES}.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--json", description = "Print every figure as JSON, normalised and as printed.")
    private boolean json;

    /** What {@code --json} prints. */
    record Answer(
            @Nullable String tool,
            boolean complete,
            List<ParsedOutput.Extent> runs,
            List<String> transports,
            List<Transport> routes,
            GpuDirect gpuDirect,
            List<Finding> findings,
            List<Sample> samples) {
        static Answer of(SavedOutput saved) {
            ParsedOutput parsed = saved.parsed();
            List<Transport> routes = parsed.log().transports();
            return new Answer(
                    saved.tool().map(Tool::name).orElse(null),
                    parsed.complete(),
                    parsed.runs(),
                    routes.stream().map(Transport::name).distinct().toList(),
                    routes,
                    parsed.log().gpuDirect(),
                    parsed.findings(),
                    parsed.samples());
        }
    }

    static final class ToolNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Tools.names().iterator();
        }
    }

    @Override
    public Integer call() {
        Path file = Path.of(words.get(words.size() - 1));
        SavedOutput saved = words.size() == 1 ? recognise(file) : SavedOutput.of(tool(words.get(0)), read(file));
        PrintWriter out = spec.commandLine().getOut();
        (json ? List.of(Json.text(Answer.of(saved))) : ParseReport.lines(saved)).forEach(out::println);
        return ExitCode.DONE.number();
    }

    /** "No failure" must not be the answer for a file in which nothing could be read. */
    private static SavedOutput recognise(Path file) {
        String text = read(file);
        if (text.isBlank()) {
            throw ProblemException.cannotStart(file + " is empty. Check where the job wrote its output.");
        }
        if (text.chars().filter(letter -> letter == 0).count() > text.length() / 4) {
            throw ProblemException.cannotStart(file + " looks like UTF-16 or binary data. Save it as UTF-8 text.");
        }
        return SavedOutput.of(Tools.ALL, text);
    }

    private static Tool tool(String name) {
        if (!Tools.names().contains(name)) {
            throw ProblemException.cannotStart(Suggestions.unknown("tool", name, Tools.names()) + " The tools are "
                    + String.join(", ", Tools.names()) + ". Give one file, alone or after its tool.");
        }
        return Tools.named(name);
    }

    private static String read(Path file) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw ProblemException.cannotStart(
                    "cannot read " + file + ". Name a file that holds a tool's output or a job's log.");
        }
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(Math.toIntExact(LARGEST_FILE + 1));
            if (bytes.length > LARGEST_FILE) {
                throw ProblemException.cannotStart(
                        file + " is larger than " + ByteSizes.exact(LARGEST_FILE) + ". Cut out one launch's output.");
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + file + ": " + e.getMessage());
        }
    }
}
