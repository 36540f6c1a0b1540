package dev.fabricbench.bench.tool.iperf3;

import dev.fabricbench.bench.fabric.LibrarySettings;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.launcher.ClientServer;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.tool.Direction;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.remote.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** TCP streams from the first node to the second, with no library in between. */
public final class Iperf3 implements Tool {
    private static final Flag PORT = new Flag("-p", "--port");
    private static final Flag SECONDS = new Flag("-t", "--time");
    private static final Flag JSON = new Flag("-J", "--json");
    private static final Flag WINDOW = new Flag("-w", "--window");
    private static final Flag REVERSE = new Flag("-R", "--reverse");
    private static final List<Flag> BY_AMOUNT = List.of(new Flag("-n", "--bytes"), new Flag("-k", "--blockcount"));
    private static final Pattern BYTES_SENT =
            Pattern.compile("\"sum_sent\":\\s*\\{[^}]*\"bytes\":\\s*([1-9]\\d{0,17})");

    /** With these it sends bytes that it does not report, or packets that are mostly headers. */
    private static final List<Flag> UNACCOUNTED = List.of(
            new Flag("-O", "--omit"), new Flag("--bidir"), new Flag("-l", "--length"), new Flag("-M", "--set-mss"));

    private static final int DEFAULT_PORT = 5201;
    private static final int DEFAULT_SECONDS = 10;

    @Override
    public String name() {
        return "iperf3";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program(
                "iperf3", "iperf3_path", false, "install the package iperf3", Set.of(Program.Trait.TELLS_VERSION));
    }

    @Override
    public List<String> processNames() {
        return List.of("iperf3");
    }

    @Override
    public OutputParser parser() {
        return new Iperf3Parser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        return OptionalDouble.of(1);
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
        return transport == Transport.Kind.TCP;
    }

    @Override
    public boolean usesOneDevice() {
        return true;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        refuseWhatCannotBeMeasured(arguments);
        SECONDS.count(arguments, DEFAULT_SECONDS);
        ToolArguments complete = JSON.addTo(arguments);
        if (placement.path().definition().base() == PathDefinition.Base.TCP_TUNED) {
            complete = WINDOW.addTo(complete, Long.toString(tunedBuffer(placement)));
        }
        return new Workload(complete.words(), Workload.Library.NONE, false);
    }

    /** Only the client gets the arguments: the server refuses them, and learns the test from its client. */
    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        int port = PORT.count(new ToolArguments(workload.arguments()), DEFAULT_PORT);
        String client = address(placement, 0);
        String server = address(placement, 1);
        Launcher pair = new ClientServer(
                port,
                List.of("-s", "-1", "-B", server, "-p", Integer.toString(port)),
                Stream.concat(Stream.of("-c", server, "-B", client), workload.arguments().stream())
                        .toList());
        return (work, place) -> pair.plan(work.withArguments(List.of()), place);
    }

    @Override
    public Optional<Duration> sendingTime(Workload workload, Optional<Double> linkRate) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        return BY_AMOUNT.stream().anyMatch(flag -> flag.isIn(arguments))
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds(SECONDS.count(arguments, DEFAULT_SECONDS)));
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        if (BY_AMOUNT.stream().anyMatch(flag -> flag.isIn(arguments))) {
            // The amount is what the sender writes, and the test ends with some of it still in its buffers.
            return new Payload.Unknown();
        }
        double received = samples.stream()
                .filter(sample -> sample.role() == Sample.Role.PRIMARY)
                .mapToDouble(Sample::value)
                .sum();
        List<String> sender = direction(arguments).senders(placement.hosts());
        return Payload.sentByEach(sender, (long) (received * SECONDS.count(arguments, DEFAULT_SECONDS)));
    }

    /** With {@code --bidir} too, the main figure is of one direction. */
    @Override
    public Direction direction(ToolArguments arguments) {
        return REVERSE.isIn(arguments) ? Direction.BACKWARD : Direction.FORWARD;
    }

    private static void refuseWhatCannotBeMeasured(ToolArguments arguments) {
        Flag.refuse(
                arguments,
                "the step starts both sides, on the path's addresses.",
                new Flag("-s", "--server"),
                new Flag("-c", "--client"),
                new Flag("-B", "--bind"),
                new Flag("--bind-dev"),
                new Flag("-D", "--daemon"));
        Flag.refuse(arguments, "the paths are TCP.", new Flag("-u", "--udp"), new Flag("--sctp"));
        Flag.refuse(
                arguments,
                "the figures are read from the JSON document on standard output.",
                new Flag("--logfile"),
                new Flag("--json-stream"));
    }

    /** It fails where other programs let the kernel clamp their buffers. */
    private static long tunedBuffer(Placement placement) {
        return placement.benchmarkHosts().stream()
                .mapToLong(benchmarkHost -> benchmarkHost.probed().hardware().socketBufferLimit())
                .reduce(LibrarySettings.TUNED_BUFFER, Math::min);
    }

    private static String address(Placement placement, int place) {
        String host = placement.hosts().get(place);
        return placement
                .path()
                .address(host)
                .orElseThrow(() -> ProblemException.failed(
                        "path '" + placement.path().name() + "' has no IPv4 address on " + host + "."));
    }

    /** The sender counts all that it has written, some of which the receiver no longer waits for. */
    @Override
    public OptionalLong payloadCeiling(Workload workload, List<Sample> samples, String output) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        Matcher sent = BYTES_SENT.matcher(output);
        return UNACCOUNTED.stream().noneMatch(flag -> flag.isIn(arguments)) && sent.find()
                ? OptionalLong.of(Long.parseLong(sent.group(1)))
                : OptionalLong.empty();
    }
}
