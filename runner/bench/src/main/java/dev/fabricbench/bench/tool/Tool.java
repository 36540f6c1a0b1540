package dev.fabricbench.bench.tool;

import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.FailureSignatures;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.OutputReader;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A benchmark program. It knows its arguments and its output, and nothing of paths, schedules or processes. */
public interface Tool {
    /** The name in playbooks, and for {@code parse}. */
    String name();

    Program program(ToolArguments arguments);

    /** Regular expressions for the whole names of its processes, by which doctor finds those that were left over. */
    List<String> processNames();

    OutputParser parser();

    /** Its parser, with the common failures and those of the failures.yaml in its own package. */
    default OutputReader reader() {
        return new OutputReader(parser(), FailureSignatures.of(getClass(), processNames()));
    }

    /**
     * What a bandwidth figure reads on full links, in multiples of one direction of one link. It is asked only for
     * ranks on two hosts or more, and is empty if the figure has no such relation.
     */
    OptionalDouble linkFactor(Figure figure, int hosts, int ranks);

    Level level(Figure figure);

    ToolDefaults defaults();

    /** How many processes run where, for a tool whose benchmarks differ in that. */
    default ToolDefaults.Ranks ranks(ToolArguments arguments) {
        return defaults().ranks();
    }

    default boolean runsOver(Transport.Kind transport) {
        return true;
    }

    /** Whether it drives only the first device of a path that has several. */
    default boolean usesOneDevice() {
        return false;
    }

    /** Fills in what the user left out, and refuses arguments that would not measure what they seem to. */
    Workload workload(ToolArguments arguments, Placement placement);

    Launcher launcher(Workload workload, Placement placement);

    /** A lower bound on the bytes between nodes, for a launch that printed these figures. */
    Payload payload(Workload workload, Placement placement, List<Sample> samples);

    /**
     * The most bytes that a pair's programs can have sent each other, warm-up included, if the tool can tell and its
     * messages are large enough to fill packets. What a link carries beyond that is somebody else's traffic.
     */
    default OptionalLong payloadCeiling(Workload workload, List<Sample> samples, String output) {
        return OptionalLong.empty();
    }

    /** Unless both hosts send, a sweep must measure each pair both ways. */
    default Direction direction(ToolArguments arguments) {
        return ranks(arguments) == ToolDefaults.Ranks.ONE_PAIR ? Direction.FORWARD : Direction.BOTH;
    }

    /** The same test from host memory, if these arguments put its buffers on a GPU. */
    default Optional<ToolArguments> inHostMemory(ToolArguments arguments) {
        return Optional.empty();
    }

    /** How long one launch sends on a link of so many B/s, if its arguments tell. */
    default Optional<Duration> sendingTime(Workload workload, Optional<Double> linkRate) {
        return Optional.empty();
    }

    /** What the parser cannot learn from the output. */
    default ParseHints hints(Workload workload, Placement placement) {
        return ParseHints.NONE;
    }

    /** Errors for what was asked for and is not among the figures of a launch that ended well. */
    default List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        return List.of();
    }

    /** What a launch that has ended, well or badly, has to show. */
    default ParsedOutput read(PlanResult result, Workload workload, Placement placement) {
        return reader().read(result.output(), hints(workload, placement));
    }

    /** Those that {@code expect} can name. */
    default List<Metric> metrics() {
        return Metric.STANDARD;
    }

    /** What the step has told it beside the arguments. A resumed run must have the same. */
    default Map<String, String> options() {
        return Map.of();
    }

    /** With a matrix's named values in those options. */
    default Tool with(Placeholders values) {
        return this;
    }

    /** Whether its figures mean something on one node, where a scaling curve can then begin. */
    default boolean runsOnOneNode() {
        return false;
    }
}
