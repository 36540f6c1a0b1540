package dev.fabricbench.bench.tool.imb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Mpirun;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Intel MPI Benchmarks, under Intel MPI or Open MPI. */
public final class Imb implements Tool {
    private static final List<String> BENCHMARKS = List.of(
            "PingPong",
            "PingPongSpecificSource",
            "PingPongAnySource",
            "PingPing",
            "PingPingSpecificSource",
            "PingPingAnySource",
            "Sendrecv",
            "Exchange",
            "Uniband",
            "Biband",
            "Bcast",
            "Allgather",
            "Allgatherv",
            "Scatter",
            "Scatterv",
            "Gather",
            "Gatherv",
            "Alltoall",
            "Alltoallv",
            "Reduce",
            "Reduce_local",
            "Reduce_scatter",
            "Reduce_scatter_block",
            "Allreduce",
            "Barrier");

    /** In these, every node must send at least one whole message a repetition, whatever the algorithm. */
    private static final Pattern ALL_SEND =
            Pattern.compile("Ping.*|Sendrecv|Exchange|Allreduce|Allgatherv?|Alltoallv?");

    private static final Pattern COLLECTIVE = Pattern.compile("(?i)reduce|gather|scatter|alltoall|bcast|barrier");
    private static final Set<String> BOTH_DIRECTIONS = Set.of("Sendrecv", "Exchange", "Biband");

    /** In a repetition of these, each rank of the first half sends a window of messages to one of the second. */
    private static final Set<String> WINDOWED = Set.of("Uniband", "Biband");

    /** The window was 64 messages until 2021, and has been 256 since. The output does not say which. */
    private static final int LEAST_WINDOW = 64;

    /** The other programs of the suite, whose benchmarks have other names. */
    private static final Pattern OTHER_PART = Pattern.compile(".*IMB-(?:NBC|RMA|EXT|IO|MT|P2P)[^/]*");

    @Override
    public String name() {
        return "imb";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(
                        "IMB-MPI1",
                        "imb_path",
                        true,
                        "set mpi_home to an MPI that comes with it, such as Intel's or HPC-X")
                .alsoIn("tests/imb");
    }

    @Override
    public List<String> processNames() {
        return List.of("IMB-\\w+");
    }

    @Override
    public OutputParser parser() {
        return new ImbParser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        String benchmark = figure.benchmark();
        return OptionalDouble.of((BOTH_DIRECTIONS.contains(benchmark) ? 2 : 1)
                * (WINDOWED.contains(benchmark) ? LinkFactors.halves(hosts, ranks) : 1));
    }

    @Override
    public Level level(Figure figure) {
        return COLLECTIVE.matcher(figure.benchmark()).find() ? Level.COLLECTIVE : Level.WIRE;
    }

    @Override
    public ToolDefaults defaults() {
        return ToolDefaults.quick(ToolDefaults.Ranks.ONE_PER_NODE);
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        // IMB answers a name that it does not know by running every benchmark, and exits with 0.
        if (!OTHER_PART.matcher(placement.first().software().program()).matches()) {
            asked(arguments.words())
                    .filter(name -> known(name).isEmpty())
                    .findFirst()
                    .ifPresent(name -> {
                        throw ProblemException.failed(
                                "args: " + Suggestions.unknown("IMB benchmark", name, BENCHMARKS));
                    });
        }
        window(arguments);
        // Left alone, it starts with two ranks and doubles them, and the first tables never leave the first node.
        ToolArguments complete = arguments.withDefault("-npmin", Integer.toString(placement.ranks()));
        return new Workload(complete.words(), Workload.Library.MPI, false);
    }

    @Override
    public Direction direction(ToolArguments arguments) {
        return asked(arguments.words()).anyMatch("Uniband"::equalsIgnoreCase) ? Direction.FORWARD : Direction.BOTH;
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        return new Mpirun();
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        boolean ranksInOrder = !arguments.has("-map") && !arguments.has("-multi");
        long total = 0;
        Map<String, Long> bySender = new HashMap<>();
        for (Sample row : rows(samples)) {
            int ranks = requireNonNullElse(row.ranks(), placement.ranks());
            long bytes = requireNonNullElse(row.bytes(), 0L) * requireNonNullElse(row.repetitions(), 0L);
            if (ranksInOrder && ranks <= placement.ranksPerNode()) {
                return new Payload.OnOneNode("the " + ranks + " ranks of " + row.benchmark() + " were all on "
                        + placement.first().name());
            }
            if (ranksInOrder && WINDOWED.contains(row.benchmark())) {
                for (int sender : windowSenders(row.benchmark(), Math.min(ranks, placement.ranks()), placement)) {
                    long sent = bytes * window(arguments);
                    bySender.merge(placement.hosts().get(sender / placement.ranksPerNode()), sent, Long::sum);
                    total += sent;
                }
            } else if (ranksInOrder && ALL_SEND.matcher(row.benchmark()).matches()) {
                for (int first = 0; first < Math.min(ranks, placement.ranks()); first += placement.ranksPerNode()) {
                    long local = Math.min(placement.ranksPerNode(), ranks - first);
                    // In an all-to-all, each of a node's ranks has a message of its own for every rank elsewhere.
                    long sent = row.benchmark().startsWith("Alltoall") ? bytes * local * (ranks - local) : bytes;
                    bySender.merge(placement.hosts().get(first / placement.ranksPerNode()), sent, Long::sum);
                    total += sent;
                }
            } else {
                total += bytes;
            }
        }
        return new Payload.AtLeast(total, bySender);
    }

    @Override
    public List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        Set<String> measured = samples.stream()
                .flatMap(sample -> known(sample.benchmark().replaceFirst("^Multi-", "")).stream())
                .collect(toSet());
        return asked(workload.arguments())
                .flatMap(name -> known(name).stream())
                .filter(name -> !measured.contains(name))
                .map(name -> Finding.error(
                        "benchmark-missing",
                        "IMB printed no table for " + name + ".",
                        "This version may lack it, or it needs more ranks; the log says which."))
                .toList();
    }

    /** The ranks whose partner is on another node, and that send to it. */
    private static List<Integer> windowSenders(String benchmark, int ranks, Placement placement) {
        int pairs = ranks / 2;
        return IntStream.range(0, pairs)
                .filter(rank -> rank / placement.ranksPerNode() != (rank + pairs) / placement.ranksPerNode())
                .flatMap(rank -> benchmark.equals("Biband") ? IntStream.of(rank, rank + pairs) : IntStream.of(rank))
                .boxed()
                .toList();
    }

    private static int window(ToolArguments arguments) {
        return new Flag("-window_size").count(arguments, LEAST_WINDOW);
    }

    /** One sample for each row of each table that sends messages. */
    private static List<Sample> rows(List<Sample> samples) {
        Set<Figure> seen = new HashSet<>();
        return samples.stream()
                .filter(sample -> !sample.benchmark().endsWith("Reduce_local"))
                .filter(sample ->
                        seen.add(new Figure(sample.benchmark(), sample.ranks(), sample.bytes(), Metric.LATENCY, null)))
                .toList();
    }

    /** The words that are neither an option nor its value. Every option has one, and those of -exclude go on. */
    private static Stream<String> asked(List<String> words) {
        List<String> names = new ArrayList<>();
        String option = "";
        for (String word : words) {
            if (word.matches("-[a-z].*")) {
                option = word;
            } else if (!option.equals("-exclude")) {
                if (option.isEmpty() || option.equals("-include")) {
                    names.addAll(List.of(word.split(",")));
                }
                option = "";
            }
        }
        return names.stream();
    }

    private static Optional<String> known(String name) {
        return BENCHMARKS.stream().filter(name::equalsIgnoreCase).findFirst();
    }
}
