package dev.fabricbench.bench.tool.nccl;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.launch.LaunchLimits;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Mpirun;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.BenchmarkSuite;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** NVIDIA's benchmarks of NCCL's collectives. MPI starts the ranks, and NCCL moves the data. */
public final class NcclTests implements Tool {
    private static final BenchmarkSuite SUITE = new BenchmarkSuite(
            "nccl-tests",
            List.of(
                    "all_reduce_perf",
                    "all_gather_perf",
                    "reduce_scatter_perf",
                    "alltoall_perf",
                    "sendrecv_perf",
                    "broadcast_perf",
                    "reduce_perf",
                    "gather_perf",
                    "scatter_perf",
                    "hypercube_perf"),
            "all_reduce_perf -b 8 -e 1G -f 2");

    private static final Flag GPUS = new Flag("-g", "--ngpus");
    private static final Flag THREADS = new Flag("-t", "--nthreads");
    private static final Flag ITERATIONS = new Flag("-n", "--iters");
    private static final List<Flag> REPEATING =
            List.of(new Flag("-d", "--datatype"), new Flag("-o", "--op"), new Flag("-r", "--root"));
    private static final int DEFAULT_ITERATIONS = 20;

    @Override
    public String name() {
        return "nccl-tests";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(
                        SUITE.program(arguments),
                        "nccl_tests_path",
                        true,
                        "build nccl-tests with MPI=1",
                        Set.of(Program.Trait.IN_SUITE))
                .alsoIn("build", "/opt/nccl-tests/build")
                // NCCL reaches EFA through a plug-in, which it looks for by name.
                .withLibraries("/opt/amazon/ofi-nccl/lib*", "/opt/amazon/ofi-nccl/lib/*-linux-gnu");
    }

    @Override
    public List<String> processNames() {
        return SUITE.programs();
    }

    @Override
    public OutputParser parser() {
        return new NcclTestsParser();
    }

    /** The factors between busbw and algbw are those of nccl-tests' own doc/PERFORMANCE.md. */
    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        double others = (ranks - 1.0) / ranks;
        double busbwPerAlgbw =
                switch (figure.benchmark()) {
                    case "all_reduce_perf" -> 2 * others;
                    case "broadcast_perf", "reduce_perf", "sendrecv_perf" -> 1;
                    default -> others;
                };
        double busbw = figure.benchmark().equals("alltoall_perf") ? LinkFactors.allToAll(hosts) / ranks * others : 1;
        return OptionalDouble.of(String.valueOf(figure.variant()).contains("algbw") ? busbw / busbwPerAlgbw : busbw);
    }

    @Override
    public Level level(Figure figure) {
        return Level.COLLECTIVE;
    }

    /** A rank that is killed while it holds GPU memory can leave the adapter's driver stuck, so it gets longer to end. */
    @Override
    public ToolDefaults defaults() {
        return new ToolDefaults(
                ToolDefaults.Ranks.ONE_PER_GPU, 10, new LaunchLimits(Duration.ofMinutes(10), Duration.ofSeconds(60)));
    }

    @Override
    public ToolDefaults.Ranks ranks(ToolArguments arguments) {
        return gpusPerProcess(arguments) == 1 ? ToolDefaults.Ranks.ONE_PER_GPU : ToolDefaults.Ranks.ONE_PER_NODE;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        ToolArguments options = BenchmarkSuite.options(arguments);
        ITERATIONS.count(options, DEFAULT_ITERATIONS);
        for (Flag flag : REPEATING) {
            if (flag.value(options).equals(Optional.of("all"))) {
                throw mistake(flag.brief() + " all prints each size several times. Give each a step of its own.");
            }
        }
        long needed = placement.ranksPerNode() * gpusPerProcess(options);
        for (BenchmarkHost host : placement.benchmarkHosts()) {
            // Only NVIDIA's GPUs are counted, so none may mean another maker's.
            int gpus = host.probed().usableGpus();
            if (gpus > 0 && gpus < needed) {
                throw mistake("this takes " + needed + " GPUs a node, and " + host.name() + " has " + gpus
                        + ". Lower ranks_per_node, -g or -t.");
            }
        }
        return new Workload(options.words(), Workload.Library.NCCL, true);
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        return new Mpirun();
    }

    @Override
    public ParseHints hints(Workload workload, Placement placement) {
        return new ParseHints(BenchmarkSuite.program(placement), null, null);
    }

    /** The bounds hold for any algorithm, also where a switch reduces or multicasts. A size is the whole array's. */
    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        ToolArguments options = new ToolArguments(workload.arguments());
        long gpus = placement.ranks() * gpusPerProcess(options);
        Optional<Integer> fewer = samples.stream()
                .flatMap(sample -> Stream.ofNullable(sample.ranks()))
                .filter(ranks -> ranks <= gpus / placement.hosts().size())
                .findFirst();
        if (fewer.isPresent()) {
            return new Payload.OnOneNode(
                    "nccl-tests joined " + fewer.get() + " of " + gpus + " GPUs, as it does if built without MPI=1");
        }
        long bytes = ITERATIONS.count(options, DEFAULT_ITERATIONS)
                * samples.stream()
                        .filter(sample -> sample.metric().equals(Metric.LATENCY))
                        .mapToLong(sample -> requireNonNullElse(sample.bytes(), 0L))
                        .sum();
        List<String> hosts = placement.hosts();
        long ownShare = bytes / hosts.size();
        return switch (BenchmarkSuite.program(placement)) {
            case "all_reduce_perf", "sendrecv_perf" -> Payload.sentByEach(hosts, bytes);
            case "reduce_scatter_perf", "alltoall_perf" -> Payload.sentByEach(hosts, bytes - ownShare);
            case "all_gather_perf", "hypercube_perf" -> Payload.sentByEach(hosts, ownShare);
            case "broadcast_perf", "reduce_perf" -> Payload.atLeast(bytes);
            default -> Payload.atLeast(bytes - ownShare);
        };
    }

    private static long gpusPerProcess(ToolArguments arguments) {
        return (long) GPUS.count(arguments, 1) * THREADS.count(arguments, 1);
    }
}
