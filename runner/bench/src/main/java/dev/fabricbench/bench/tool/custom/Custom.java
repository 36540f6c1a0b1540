package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.launch.LaunchLimits;
import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.BenchmarkSuite;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Any program. The step says what a built-in tool knows of itself: how it starts, and where its figures are.
 *
 * @param directory where it runs, if not in the login's folder
 * @param payload the least number of bytes that a launch moves between nodes
 */
public record Custom(
        Startup startup,
        List<FigurePattern> figures,
        Optional<String> directory,
        Optional<Long> payload,
        boolean gpuMemory)
        implements Tool {
    public static final String NAME = "custom";

    public Custom {
        figures = List.copyOf(figures);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Program program(ToolArguments arguments) {
        String program = arguments.words().stream()
                .findFirst()
                .filter(word -> !word.isEmpty() && !word.startsWith("-"))
                .orElseThrow(() -> ToolArguments.mistake(
                        "begin with the program to run, as in '/opt/solver/bin/solve --steps 10'."));
        if (startup instanceof MpiStartup && program.matches("(.*/)?(mpirun|mpiexec|srun)(\\.\\w+)?")) {
            throw ToolArguments.mistake(
                    "leave out " + program + " and its options. The step starts the ranks; set ranks_per_node.");
        }
        boolean relative = program.contains("/") && !program.startsWith("/") && !program.startsWith("~/");
        return new Program(
                directory
                        .filter(folder -> relative)
                        .map(folder -> folder + "/" + program)
                        .orElse(program),
                "custom_path",
                startup instanceof MpiStartup,
                "install it on every node, and give its whole path in args");
    }

    @Override
    public List<String> processNames() {
        return List.of();
    }

    /** Finds only what any log can hold. The figures need the whole launch, and come from {@link #read}. */
    @Override
    public OutputParser parser() {
        return (output, hints) -> new ParsedOutput(true, List.of(), LibraryLog.SILENT, List.of());
    }

    @Override
    public ParsedOutput read(PlanResult result, Workload workload, Placement placement) {
        ParsedOutput log = reader().read(result.output(), ParseHints.NONE);
        if (result.outcome() != Launch.Outcome.SUCCEEDED) {
            return new ParsedOutput(false, List.of(), log.log(), log.findings());
        }
        ProgramOutput output = ProgramOutput.of(result, startup instanceof EachHostStartup);
        String program = BenchmarkSuite.program(placement);
        List<Sample> samples = new ArrayList<>();
        // The program has said that all is well, so a line that looks like a known failure does not overrule it.
        List<Finding> findings = new ArrayList<>(log.findings().stream()
                .map(finding -> finding.isError() ? finding.asWarning() : finding)
                .toList());
        for (FigurePattern figure : figures) {
            try {
                samples.add(figure.read(program, output));
            } catch (UnreadableFigure e) {
                findings.add(e.finding());
            }
        }
        double seconds = result.duration().toNanos() / 1e9;
        samples.add(new Sample(
                new Figure(program, null, null, Metric.TIME, null),
                seconds,
                new Sample.Printed(seconds, "s"),
                Sample.Role.PRIMARY));
        return new ParsedOutput(true, samples, log.log(), findings);
    }

    @Override
    public List<Metric> metrics() {
        return Stream.concat(figures.stream().map(FigurePattern::metric), Stream.of(Metric.TIME))
                .toList();
    }

    @Override
    public Map<String, String> options() {
        Map<String, String> options = new TreeMap<>(startup.options());
        figures.forEach(figure -> options.put("figure " + figure.metric().name(), figure.describe()));
        directory.ifPresent(folder -> options.put("chdir", folder));
        payload.ifPresent(bytes -> options.put("payload", Long.toString(bytes)));
        if (gpuMemory) {
            options.put("gpu_memory", "true");
        }
        return options;
    }

    @Override
    public Tool with(Placeholders values) {
        return new Custom(
                startup.with(values),
                figures.stream().map(figure -> figure.with(values)).toList(),
                directory.map(values::fill),
                payload,
                gpuMemory);
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        return OptionalDouble.empty();
    }

    @Override
    public Level level(Figure figure) {
        return Level.APPLICATION;
    }

    @Override
    public ToolDefaults defaults() {
        ToolDefaults.Ranks ranks = startup instanceof ClientServerStartup
                ? ToolDefaults.Ranks.ONE_PAIR
                : gpuMemory ? ToolDefaults.Ranks.ONE_PER_GPU : ToolDefaults.Ranks.ONE_PER_NODE;
        // A program that is killed while it holds GPU memory can leak it.
        return new ToolDefaults(
                ranks, 10, new LaunchLimits(Duration.ofHours(1), Duration.ofSeconds(gpuMemory ? 60 : 5)));
    }

    @Override
    public boolean runsOnOneNode() {
        return !(startup instanceof ClientServerStartup);
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        return new Workload(BenchmarkSuite.options(arguments).words(), startup.library(), gpuMemory);
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        return new CustomLauncher(
                startup,
                directory,
                figures.stream()
                        .flatMap(figure -> figure.file().stream())
                        .distinct()
                        .toList());
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        return payload.map(Payload::atLeast).orElseGet(Payload.AllExchanged::new);
    }
}
