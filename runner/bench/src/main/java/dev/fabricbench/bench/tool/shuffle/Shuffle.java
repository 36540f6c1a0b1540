package dev.fabricbench.bench.tool.shuffle;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HelperScript;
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
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Rapids;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** libcudf's all-to-all shuffle of tables in GPU memory. MPI starts the ranks, and UCX moves the data. */
public final class Shuffle implements Tool {
    private static final String PROGRAM = "libcudf_streaming_bench_shuffle";
    private static final HelperScript BINDER = HelperScript.of(Shuffle.class, "binder.sh");

    /** The options that take a number, with the program's own defaults. */
    private static final Map<String, Long> COUNTS =
            Map.of("-r", 1L, "-w", 0L, "-c", 1L, "-n", 1L << 20, "-p", 1L, "-o", 1L);

    private static final int BYTES_PER_VALUE = 4;

    /** Rows are spread by their hash, which is only nearly even. */
    private static final double EVENNESS = 0.9;

    @Override
    public String name() {
        return "shuffle";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(PROGRAM, "shuffle_path", true, Rapids.ADVICE);
    }

    @Override
    public List<String> processNames() {
        return List.of(PROGRAM);
    }

    @Override
    public OutputParser parser() {
        return new ShuffleParser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        boolean ofOneRank = String.valueOf(figure.variant()).endsWith("local");
        return OptionalDouble.of(LinkFactors.allToAll(hosts) / (ofOneRank ? ranks : 1));
    }

    @Override
    public Level level(Figure figure) {
        return Level.SHUFFLE;
    }

    @Override
    public ToolDefaults defaults() {
        return Rapids.DEFAULTS;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        ToolArguments complete = arguments.withDefault("-C", "ucxx");
        String communicator = complete.value("-C").orElseThrow();
        if (!List.of("ucxx", "mpi").contains(communicator)) {
            throw mistake("-C takes ucxx or mpi, not '" + communicator + "'.");
        }
        COUNTS.keySet().forEach(option -> count(complete, option));
        if (count(complete, "-n") * count(complete, "-p") / count(complete, "-o") > Integer.MAX_VALUE) {
            throw mistake("an output partition would have more than 2^31 - 1 rows, which cuDF cannot hold."
                    + " Raise -o, or lower -n or -p.");
        }
        RemoteHost first = placement.first().remote();
        Map<String, String> environment = new HashMap<>(Rapids.environment(placement));
        if (!first.sysfs().equals("/sys")) {
            environment.put("FABRIC_SYSFS", first.sysfs());
        }
        return new Workload(
                complete.words(),
                communicator.equals("mpi") ? Workload.Library.MPI : Workload.Library.UCX,
                true,
                first.settings().step().binder().map(List::of).orElseGet(BINDER::words),
                environment);
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        return new Mpirun();
    }

    /** In every run, a rank keeps its own node's share of its rows and sends the rest. */
    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        double perRank = BYTES_PER_VALUE * count(arguments, "-c") * count(arguments, "-n") * count(arguments, "-p");
        double runs = count(arguments, "-w") + count(arguments, "-r");
        double leaving = 1 - 1.0 / placement.benchmarkHosts().size();
        long perNode = (long) (EVENNESS * leaving * runs * perRank * placement.ranksPerNode());
        return Payload.sentByEach(placement.hosts(), perNode);
    }

    @Override
    public List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        return Rapids.missingRanks(placement, samples);
    }

    private static double count(ToolArguments arguments, String option) {
        String value = arguments.value(option).orElseGet(() -> String.valueOf(COUNTS.get(option)));
        if (!value.matches("\\d{1,10}") || (Long.parseLong(value) == 0 && !option.equals("-w"))) {
            throw mistake(option + " takes a positive whole number without a unit, not '" + value + "'.");
        }
        return Double.parseDouble(value);
    }
}
