package dev.fabricbench.bench.tool.osu;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Mpirun;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.BenchmarkSuite;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** The OSU micro-benchmarks for MPI: point to point, one-sided and collective. */
public final class Osu implements Tool {
    private static final BenchmarkSuite SUITE =
            new BenchmarkSuite("OSU", OsuTraffic.allPrograms(), "osu_bw -m 1024:4194304");
    private static final Pattern WITHOUT_SIZES = Pattern.compile("osu_(?:i?barrier|fop_latency|cas_latency)");

    private static final Flag SIZES = new Flag("-m", "--message-size");
    private static final Flag ITERATIONS = new Flag("-i", "--iterations");
    private static final Flag WINDOW = new Flag("-W", "--window-size");
    private static final Flag PAIRS = new Flag("-p", "--num-pairs");
    private static final Flag TYPE = new Flag("-T", "--type");
    private static final Flag ACCELERATOR = new Flag("-d", "--accelerator");

    /** The words that put a point-to-point test's buffers in device or managed memory. */
    private static final Set<String> ON_GPU = Set.of("D", "M", "MD", "MH");

    private static final int DEFAULT_WINDOW = 64;

    /** Above this size OSU makes fewer iterations. */
    private static final long SMALL_MESSAGE = 8192;

    @Override
    public String name() {
        return "osu";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(
                        SUITE.program(arguments),
                        "osu_path",
                        true,
                        "set mpi_home to an MPI that comes with it, such as HPC-X",
                        Set.of(Program.Trait.IN_SUITE))
                .alsoIn("tests/osu*", "libexec/osu-micro-benchmarks/mpi/*", "mpi/*");
    }

    @Override
    public List<String> processNames() {
        return List.of("osu_\\w+");
    }

    @Override
    public OutputParser parser() {
        return new OsuParser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        String program = figure.benchmark();
        return OptionalDouble.of(
                program.equals("osu_mbw_mr") ? LinkFactors.halves(hosts, ranks) : program.contains("bibw") ? 2 : 1);
    }

    @Override
    public Level level(Figure figure) {
        return OsuTraffic.isCollective(figure.benchmark()) ? Level.COLLECTIVE : Level.WIRE;
    }

    @Override
    public ToolDefaults defaults() {
        return ToolDefaults.quick(ToolDefaults.Ranks.ONE_PER_NODE);
    }

    @Override
    public ToolDefaults.Ranks ranks(ToolArguments arguments) {
        return OsuTraffic.of(SUITE.program(arguments)).takesTwoRanks()
                ? ToolDefaults.Ranks.ONE_PAIR
                : ToolDefaults.Ranks.ONE_PER_NODE;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        String program = SUITE.program(arguments);
        OsuTraffic traffic = OsuTraffic.of(program);
        ToolArguments options = BenchmarkSuite.options(arguments);
        if (!WITHOUT_SIZES.matcher(program).matches()) {
            // These are OSU's own defaults, spelled out so that the output can be held against them.
            options = SIZES.addTo(options, traffic.isCollective() ? "1048576" : "4194304");
            OsuSizes.parse(SIZES.value(options).orElse(""));
        }
        ITERATIONS.count(options, 1);
        WINDOW.count(options, DEFAULT_WINDOW);
        if (TYPE.value(options).equals(Optional.of("all"))) {
            throw mistake("-T all prints each size several times. Give each type a step of its own.");
        }
        if (traffic == OsuTraffic.HALVES && pairs(options, placement) < placement.ranksPerNode()) {
            throw mistake("with fewer pairs than ranks on a node, some pairs stay on one node. Lower ranks_per_node.");
        }
        boolean gpuMemory =
                ACCELERATOR.isIn(options) || options.words().stream().anyMatch(ON_GPU::contains);
        return new Workload(options.words(), Workload.Library.MPI, gpuMemory);
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        return new Mpirun();
    }

    @Override
    public ParseHints hints(Workload workload, Placement placement) {
        return new ParseHints(BenchmarkSuite.program(placement), null, placement.ranks());
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        String program = BenchmarkSuite.program(placement);
        ToolArguments options = new ToolArguments(workload.arguments());
        long bytes = sizes(samples).stream()
                .mapToLong(size -> size * messages(program, options, size))
                .sum();
        List<String> hosts = placement.hosts();
        return switch (OsuTraffic.of(program)) {
            case FIRST_SENDS -> Payload.sentByEach(hosts.subList(0, 1), bytes);
            case SECOND_SENDS -> Payload.sentByEach(hosts.subList(1, 2), bytes);
            case BOTH_SEND, ALL_SEND -> Payload.sentByEach(hosts, bytes);
            case HALVES -> Payload.atLeast(bytes * pairs(options, placement));
            case SOME_SEND -> Payload.atLeast(bytes);
        };
    }

    @Override
    public Direction direction(ToolArguments arguments) {
        return switch (OsuTraffic.of(SUITE.program(arguments))) {
            case FIRST_SENDS -> Direction.FORWARD;
            case SECOND_SENDS -> Direction.BACKWARD;
            case HALVES -> SUITE.program(arguments).equals("osu_mbw_mr") ? Direction.FORWARD : Direction.BOTH;
            case BOTH_SEND, ALL_SEND, SOME_SEND -> Direction.BOTH;
        };
    }

    /** OSU prints no closing line, so output that ends between two rows looks whole. */
    @Override
    public List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        List<Long> printed = sizes(samples);
        return SIZES
                .value(new ToolArguments(workload.arguments()))
                .flatMap(range -> OsuSizes.parse(range).firstMissing(printed))
                .map(
                        size -> Finding.error(
                                "size-missing",
                                "OSU printed no row for messages of " + ByteSizes.exact(size) + ".",
                                "If the log warns of the memory limit, raise it with -M or lower -m. If not, a rank ended early."))
                .stream()
                .toList();
    }

    /** How many messages of a size one rank sends, without the warm-up. */
    private static long messages(String program, ToolArguments options, long size) {
        boolean small = size <= SMALL_MESSAGE;
        if (program.contains("bw")) {
            return (long) ITERATIONS.count(options, small ? 100 : 20) * WINDOW.count(options, DEFAULT_WINDOW);
        }
        int forLarge = OsuTraffic.of(program).isCollective() ? 100 : 1000;
        return ITERATIONS.count(options, small ? 10 * forLarge : forLarge);
    }

    private static int pairs(ToolArguments options, Placement placement) {
        return PAIRS.count(options, placement.ranks() / 2);
    }

    private static List<Long> sizes(List<Sample> samples) {
        return samples.stream()
                .map(sample -> requireNonNullElse(sample.bytes(), 0L))
                .distinct()
                .toList();
    }
}
