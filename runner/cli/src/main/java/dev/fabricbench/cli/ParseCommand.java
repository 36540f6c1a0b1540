package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.Parsers;
import dev.fabricbench.bench.report.content.Table;
import dev.fabricbench.bench.report.terminal.TerminalReport;
import dev.fabricbench.bench.report.terminal.TextTable;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads a saved output as a live launch's would be read. */
@Command(
        name = "parse",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Read a tool's saved output: its figures, transports and failures.")
final class ParseCommand implements Callable<Integer> {
    private static final long LARGEST_FILE = 64 << 20;

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "TOOL",
            description = "imb, ucx_perftest, shuffle, pdsh, osu, nccl-tests, perftest or iperf3.")
    private String tool = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "The saved output, of at most 64 MiB.")
    private Path file = Path.of("");

    @Option(names = "--json", description = "Print every figure as JSON, normalised and as printed.")
    private boolean json;

    /** What {@code --json} prints. */
    record Answer(
            boolean complete,
            List<String> transports,
            List<Transport> routes,
            GpuDirect gpuDirect,
            List<Finding> findings,
            List<Sample> samples) {}

    @Override
    public Integer call() {
        String text = read();
        ParsedOutput parsed = Parsers.parse(tool, text, ParseHints.NONE);
        List<Transport> routes = parsed.log().transports();
        Answer answer = new Answer(
                parsed.complete(),
                routes.stream().map(Transport::name).distinct().toList(),
                routes,
                parsed.log().gpuDirect(),
                parsed.usable() ? parsed.findings() : FailureSignatures.explain(parsed, text),
                parsed.samples());
        PrintWriter out = spec.commandLine().getOut();
        (json ? List.of(Json.text(answer)) : lines(answer)).forEach(out::println);
        return ExitCode.DONE.number();
    }

    private String read() {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw ProblemException.cannotStart("cannot read " + file + ". Name a file that holds the tool's output.");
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

    private List<String> lines(Answer answer) {
        List<Sample> results = answer.samples().stream()
                .filter(sample -> sample.role() != Sample.Role.DETAIL)
                .toList();
        List<String> lines = new ArrayList<>(TextTable.lines(table(results.isEmpty() ? answer.samples() : results)));
        if (!answer.routes().isEmpty()) {
            lines.add(Words.plain("Transports: "
                    + answer.routes().stream().map(Transport::toString).collect(joining(", "))));
        }
        answer.findings().forEach(finding -> lines.addAll(TerminalReport.finding(finding, false)));
        if (answer.samples().isEmpty()) {
            lines.add("No figure of " + tool + " was found; the file is read as UTF-8.");
        } else if (!answer.complete()) {
            lines.add("The output is incomplete; these are its whole rows.");
        }
        return lines;
    }

    private static Table table(List<Sample> samples) {
        return new Table(
                        List.of(
                                Table.Column.number("Size"),
                                Table.Column.number("Value"),
                                Table.Column.number("As printed")),
                        samples.stream()
                                .map(sample -> Table.Row.of(
                                        sample.figure().atAnySize().toString(),
                                        sample.bytes() == null ? "" : ByteSizes.exact(sample.bytes()),
                                        new Quantity(sample.value(), sample.unit()).toString(),
                                        BigDecimal.valueOf(sample.printed().value())
                                                        .stripTrailingZeros()
                                                        .toPlainString()
                                                + " " + sample.printed().unit()))
                                .toList())
                .withoutEmptyColumns();
    }
}
