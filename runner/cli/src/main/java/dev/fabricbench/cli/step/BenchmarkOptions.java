package dev.fabricbench.cli.step;

import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.matrix.MatrixReader;
import dev.fabricbench.bench.matrix.Scaling;
import dev.fabricbench.bench.results.analysis.Expectations;
import dev.fabricbench.bench.step.StepRequest;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.bench.tool.custom.Custom;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The options of {@code fabricbench.benchmark}. */
final class BenchmarkOptions {
    private static final Option<String> TOOL = Option.text("tool", "The benchmark program.")
            .required()
            .oneOf(Stream.concat(Tools.names().stream(), Stream.of(Custom.NAME)).toArray(String[]::new));
    static final Option<Object> ARGS = Option.any("args", "Its arguments, as one line or as a list of words.");
    static final Option<Object> PATHS = Option.any(
            "paths", "Names or definitions of paths, or fastest; by default every path that all hosts offer.");
    static final Option<Long> RANKS_PER_NODE = count("ranks_per_node", 4096, "Processes on each host.");
    private static final Option<Long> LAUNCHES = count("launches", 1000, "Launches on each path.");
    private static final Option<Long> TIMEOUT = count("timeout", 604_800, "Seconds that one launch may take.");
    private static final Option<Long> SEED =
            Option.integer("seed", "Fixes the order of the launches; by default a random one.");
    private static final Option<Object> EXPECT =
            Option.any("expect", "Bounds on the results, which decide the verdict.");

    private static final Option<Object> MATRIX =
            Option.any("matrix", "Lists of settings, to try in every combination.");
    private static final Option<String> SCALING = Option.text(
                    "scaling", "Whether the work stays the same over the matrix's nodes, or grows; strong.")
            .oneOf("strong", "weak");

    static final List<Option<?>> ALL = Stream.of(
                    List.<Option<?>>of(
                            TOOL, ARGS, PATHS, RANKS_PER_NODE, LAUNCHES, TIMEOUT, SEED, EXPECT, MATRIX, SCALING),
                    CollectiveOptions.ALL,
                    SweepOptions.ALL,
                    CustomOptions.ALL)
            .flatMap(List::stream)
            .toList();

    private BenchmarkOptions() {}

    static StepRequest request(ModuleArguments given, TaskContext context) {
        return request(CustomOptions.tool(given.get(TOOL), given), given, context);
    }

    static StepRequest request(Tool tool, ModuleArguments given, TaskContext context) {
        Object expect = given.find(EXPECT).orElse(null);
        boolean fastest = given.find(PATHS).filter("fastest"::equals).isPresent();
        return new StepRequest(
                context.taskName(),
                tool,
                new ToolArguments(
                        given.find(ARGS).map(args -> words(ARGS, args)).orElse(List.of())),
                PathDefinition.parse(
                        fastest ? null : given.find(PATHS).orElse(null),
                        context.variable("fabric_paths").orElse(null)),
                fastest,
                SweepOptions.pairing(given),
                given.find(RANKS_PER_NODE).map(Long::intValue),
                given.find(LAUNCHES).map(Long::intValue),
                given.find(TIMEOUT).map(Duration::ofSeconds),
                given.find(SEED),
                paths -> Expectations.parse(expect, paths, tool.metrics(), null),
                MatrixReader.read(
                        given.find(MATRIX).orElse(null),
                        given.find(SCALING).filter("weak"::equals).isPresent() ? Scaling.WEAK : Scaling.STRONG,
                        context.environment()));
    }

    static List<String> words(Option<?> option, Object args) {
        if (args instanceof List<?>) {
            return OptionType.TEXTS.convert(args);
        }
        try {
            return ShellWords.split(OptionType.TEXT.convert(args));
        } catch (IllegalArgumentException e) {
            throw ProblemException.failed(option.name() + ": " + e.getMessage() + ".");
        }
    }

    static Option<Long> count(String name, long most, String description) {
        OptionType<Long> type = new OptionType<>("integer") {
            @Override
            public Long convert(Object value) {
                long count = INTEGER.convert(value);
                if (count < 1 || count > most) {
                    throw new IllegalArgumentException("must be between 1 and " + most);
                }
                return count;
            }
        };
        return Option.of(name, type, description);
    }
}
