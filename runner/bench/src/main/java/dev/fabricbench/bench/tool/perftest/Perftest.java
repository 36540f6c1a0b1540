package dev.fabricbench.bench.tool.perftest;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.ClientServer;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.settings.FabricSettings;
import dev.fabricbench.bench.tool.BenchmarkSuite;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** ib_write_bw and its family: bare verbs between one port on each of two nodes. */
public final class Perftest implements Tool {
    private static final BenchmarkSuite SUITE = new BenchmarkSuite(
            "perftest",
            Stream.of("write", "read", "send", "atomic")
                    .flatMap(verb -> Stream.of("ib_" + verb + "_bw", "ib_" + verb + "_lat"))
                    .toList(),
            "ib_write_bw -s 1048576");

    private static final Flag PORT = new Flag("-p", "--port");
    private static final Flag DEVICE = new Flag("-d", "--ib-dev");
    private static final Flag DEVICE_PORT = new Flag("-i", "--ib-port");
    private static final Flag SIZE = new Flag("-s", "--size");
    private static final Flag ITERATIONS = new Flag("-n", "--iters");
    private static final Flag DURATION = new Flag("-D", "--duration");
    private static final Flag CONNECTION = new Flag("-c", "--connection");
    private static final Flag GID = new Flag("-x", "--gid-index");
    private static final Flag ANY_CLOCK_RATE = new Flag("-F", "--CPU-freq");
    private static final Flag BIDIRECTIONAL = new Flag("-b", "--bidirectional");
    private static final Flag QUEUE_PAIRS = new Flag("-q", "--qp");
    private static final Flag MULTICAST = new Flag("-g", "--mcg");
    private static final Flag TRAFFIC_CLASS = new Flag("--tclass");
    private static final int DEFAULT_PORT = 18515;

    /** One queue pair uses one member of a bond, and its reads do not fill NDR. */
    private static final String DEFAULT_QUEUE_PAIRS = "4";

    @Override
    public String name() {
        return "perftest";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(
                SUITE.program(arguments),
                "perftest_path",
                false,
                "install the package perftest",
                Set.of(Program.Trait.IN_SUITE, Program.Trait.TELLS_VERSION));
    }

    @Override
    public List<String> processNames() {
        return SUITE.programs();
    }

    @Override
    public OutputParser parser() {
        return new PerftestParser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        return OptionalDouble.of(figure.benchmark().endsWith("_bibw") ? 2 : 1);
    }

    @Override
    public Level level(Figure figure) {
        return Level.WIRE;
    }

    @Override
    public ToolDefaults defaults() {
        return ToolDefaults.quick(ToolDefaults.Ranks.ONE_PAIR);
    }

    @Override
    public boolean runsOver(Transport.Kind transport) {
        return transport == Transport.Kind.RDMA;
    }

    @Override
    public boolean usesOneDevice() {
        return true;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        ToolArguments options = ANY_CLOCK_RATE.addTo(BenchmarkSuite.options(arguments));
        refuseWhatCannotBeMeasured(options);
        if (SUITE.program(arguments).endsWith("_bw") && !MULTICAST.isIn(options)) {
            options = QUEUE_PAIRS.addTo(options, DEFAULT_QUEUE_PAIRS);
        }
        if (port(placement, placement.first()).kind() == RdmaPort.Kind.EFA) {
            // EFA has no reliable connections, and is addressed by its only GID.
            options = CONNECTION.addTo(GID.addTo(options, "0"), "SRD");
        }
        boolean gpuMemory = options.words().stream().anyMatch(word -> word.matches("--use_(?:cuda|rocm).*"));
        return new Workload(options.words(), Workload.Library.NONE, gpuMemory);
    }

    /** A GPU's number or address is joined to its option by "=", or is the next word. */
    @Override
    public Optional<ToolArguments> inHostMemory(ToolArguments arguments) {
        List<String> kept = new ArrayList<>();
        boolean awaitsValue = false;
        for (String word : arguments.words()) {
            boolean ofGpu = word.matches("--(?:use_cuda|use_rocm|cuda_mem_type|use_data_direct|gpu_touch).*");
            if (!ofGpu && (!awaitsValue || word.startsWith("-"))) {
                kept.add(word);
            }
            awaitsValue = ofGpu && !word.contains("=");
        }
        return Optional.of(new ToolArguments(kept)).filter(plain -> !plain.equals(arguments));
    }

    /** The two sides agree on their queue pairs over TCP, by the nodes' names. */
    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        BenchmarkHost server = placement.benchmarkHosts().get(1);
        return new ClientServer(
                PORT.count(new ToolArguments(workload.arguments()), DEFAULT_PORT),
                onDevice(workload, placement, server).toList(),
                Stream.concat(
                                onDevice(workload, placement, placement.first()),
                                Stream.of(server.probed().address()))
                        .toList());
    }

    @Override
    public Optional<Duration> sendingTime(Workload workload, Optional<Double> linkRate) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        long queuePairs = QUEUE_PAIRS.number(arguments).orElse(1L);
        return DURATION.number(arguments)
                .map(Duration::ofSeconds)
                .or(() -> SIZE.number(arguments)
                        .flatMap(size ->
                                ITERATIONS.number(arguments).map(iterations -> (double) size * iterations * queuePairs))
                        .flatMap(bytes -> LinkFactors.timeToSend(bytes, linkRate)));
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        long bytes = samples.stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .mapToLong(
                        sample -> requireNonNullElse(sample.bytes(), 0L) * requireNonNullElse(sample.repetitions(), 0L))
                .sum();
        Direction direction = direction(BenchmarkSuite.program(placement), new ToolArguments(workload.arguments()));
        return Payload.sentByEach(direction.senders(placement.hosts()), bytes);
    }

    @Override
    public Direction direction(ToolArguments arguments) {
        return direction(SUITE.program(arguments), BenchmarkSuite.options(arguments));
    }

    private static Direction direction(String program, ToolArguments options) {
        if (BIDIRECTIONAL.isIn(options) || program.matches("ib_(?:write|send)_lat")) {
            return Direction.BOTH;
        }
        // The data of a read comes from the side that does not ask.
        return program.startsWith("ib_read") != options.has("--reversed") ? Direction.BACKWARD : Direction.FORWARD;
    }

    /** Over datagrams it lowers the size to the MTU, and goes on. */
    @Override
    public List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        return SIZE
                .value(new ToolArguments(workload.arguments()))
                .filter(size -> size.matches("[1-9]\\d{0,11}"))
                .map(Long::valueOf)
                .filter(size -> samples.stream().noneMatch(sample -> size.equals(sample.bytes())))
                .map(size -> Finding.error(
                        "size-missing",
                        "perftest printed no row for messages of " + ByteSizes.exact(size) + ".",
                        "A datagram holds no more than the port's MTU. Lower -s."))
                .stream()
                .toList();
    }

    private static void refuseWhatCannotBeMeasured(ToolArguments options) {
        Flag.refuse(
                options,
                "the path chooses the port. Name another in fabric_devices.",
                DEVICE,
                DEVICE_PORT,
                new Flag("-O", "--dualport"));
        Flag.refuse(
                options,
                "connecting through rdma_cm is not supported.",
                new Flag("-R", "--rdma_cm"),
                new Flag("-z", "--comm_rdma_cm"));
        Flag.refuse(
                options,
                "the figures are read from the usual table, which must end.",
                new Flag("--run_infinitely"),
                new Flag("--output"),
                new Flag("--report-both"),
                new Flag("-C", "--report-cycles"));
    }

    /** Without roce_gid_index it is left to choose its GID, since it prefers the one with IPv4 and version 2. */
    private static Stream<String> onDevice(Workload workload, Placement placement, BenchmarkHost host) {
        RdmaPort port = port(placement, host);
        List<String> words = new ArrayList<>(
                List.of(DEVICE.brief(), port.adapter().name(), DEVICE_PORT.brief(), Integer.toString(port.number())));
        if (port.kind().onEthernet()) {
            ToolArguments given = new ToolArguments(workload.arguments());
            FabricSettings fabric = host.remote().settings().fabric();
            fabric.roceGidIndex()
                    .filter(index -> !GID.isIn(given))
                    .ifPresent(index -> words.addAll(List.of(GID.brief(), index.toString())));
            fabric.roceTrafficClass()
                    .filter(value -> !TRAFFIC_CLASS.isIn(given))
                    .ifPresent(value -> words.add(TRAFFIC_CLASS.full() + "=" + value));
        }
        return words.stream();
    }

    private static RdmaPort port(Placement placement, BenchmarkHost host) {
        return placement.path().ports(host.name()).get(0);
    }

    /** Releases differ in whether they print the iterations of one queue pair or of all. */
    @Override
    public OptionalLong payloadCeiling(Workload workload, List<Sample> samples, String output) {
        ToolArguments options = new ToolArguments(workload.arguments());
        List<Sample> rows = samples.stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .toList();
        if (new Flag("-D", "--duration").isIn(options)
                || options.has("--perform_warm_up")
                || rows.stream()
                        .anyMatch(row -> row.linkFactor() == null
                                || requireNonNullElse(row.bytes(), 0L) < Payload.FULL_PACKETS)) {
            return OptionalLong.empty();
        }
        long bytes = rows.stream()
                .mapToLong(row -> requireNonNullElse(row.bytes(), 0L) * requireNonNullElse(row.repetitions(), 0L))
                .sum();
        return OptionalLong.of(
                bytes * new Flag("-q", "--qp").count(options, 1) * (BIDIRECTIONAL.isIn(options) ? 2 : 1));
    }
}
