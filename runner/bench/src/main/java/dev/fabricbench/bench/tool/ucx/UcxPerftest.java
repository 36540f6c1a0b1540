package dev.fabricbench.bench.tool.ucx;

import static dev.fabricbench.bench.tool.ToolArguments.mistake;
import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.bench.launcher.ClientServer;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.Flag;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.remote.problem.Suggestions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** UCX's own point-to-point test: a server on one node, and a client that sends from the other. */
public final class UcxPerftest implements Tool {
    private static final String DEFAULT_PORT = "13337";
    private static final String DEFAULT_WARM_UP = "10000";
    private static final long DEFAULT_ITERATIONS = 1_000_000;
    private static final List<String> PROTOCOL_TESTS = List.of(
            "tag_bw",
            "tag_lat",
            "tag_sync_bw",
            "tag_sync_lat",
            "stream_bw",
            "stream_lat",
            "ucp_am_bw",
            "ucp_am_lat",
            "ucp_put_bw",
            "ucp_put_lat",
            "ucp_get",
            "ucp_add",
            "ucp_fadd",
            "ucp_swap",
            "ucp_cswap");

    /** These drive one transport on one device, and ignore the variables that pin a path. */
    private static final List<String> TRANSPORT_TESTS = List.of(
            "am_bw", "am_lat", "put_bw", "put_lat", "get", "get_bw", "get_lat", "add_lat", "add_mr", "fadd", "swap",
            "cswap");

    @Override
    public String name() {
        return "ucx_perftest";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program("ucx_perftest", "ucx_perftest_path", false, "install ucx-utils (ucx on Rocky and Alma)");
    }

    @Override
    public List<String> processNames() {
        return List.of("ucx_perftest");
    }

    @Override
    public OutputParser parser() {
        return new UcxPerftestParser();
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
    public Workload workload(ToolArguments arguments, Placement placement) {
        if (arguments.has("-l") || arguments.has("-b")) {
            throw mistake(
                    "-l (loopback) and -b (a batch of tests) are not supported. Give each test a step of its own.");
        }
        String test = arguments.value("-t").orElseThrow(() -> mistake("name a test, as in -t tag_bw -s 1048576."));
        check(test, arguments);
        ToolArguments complete = arguments.withDefault("-p", DEFAULT_PORT);
        if (!complete.value("-p").orElseThrow().matches("\\d{1,5}")) {
            throw mistake("-p takes a port number.");
        }
        if (!arguments.value("-s").orElse("8").matches("\\d{1,15}(,\\d{1,15})*")) {
            throw mistake("-s takes a number of bytes without a unit, as in -s 1048576.");
        }
        return new Workload(complete.words(), Workload.Library.UCX, usesGpuMemory(arguments));
    }

    @Override
    public Optional<ToolArguments> inHostMemory(ToolArguments arguments) {
        return Optional.of(arguments)
                .filter(UcxPerftest::usesGpuMemory)
                .map(given -> new ToolArguments(given.words().stream()
                        .map(word -> word.matches("(?:-m)?(?:host,)?(?:cuda|rocm)[\\w,-]*")
                                ? word.replaceFirst("^(-m)?.*", "$1host")
                                : word)
                        .toList()));
    }

    private static boolean usesGpuMemory(ToolArguments arguments) {
        return arguments.value("-m").orElse("").matches(".*(cuda|rocm).*");
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        int port = Integer.parseInt(
                new ToolArguments(workload.arguments()).value("-p").orElseThrow());
        return new ClientServer(
                port,
                List.of(),
                List.of(placement.benchmarkHosts().get(1).probed().address()));
    }

    @Override
    public ParseHints hints(Workload workload, Placement placement) {
        return new ParseHints(test(workload), messageSize(workload), 2);
    }

    @Override
    public Optional<Duration> sendingTime(Workload workload, Optional<Double> linkRate) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        double iterations = new Flag("-n").number(arguments).orElse(DEFAULT_ITERATIONS);
        return LinkFactors.timeToSend(iterations * messageSize(workload), linkRate);
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        long iterations = samples.stream()
                .mapToLong(sample -> requireNonNullElse(sample.repetitions(), 0L))
                .max()
                .orElse(0);
        long bytes = iterations * messageSize(workload);
        String test = test(workload);
        if (test.contains("get")) {
            return Payload.sentByEach(placement.hosts().subList(1, 2), bytes);
        }
        return Payload.sentByEach(placement.hosts().subList(0, test.endsWith("_lat") ? 2 : 1), bytes);
    }

    private static void check(String test, ToolArguments arguments) {
        List<String> known =
                Stream.concat(PROTOCOL_TESTS.stream(), TRANSPORT_TESTS.stream()).toList();
        // Releases keep adding tests under this prefix.
        if (!known.contains(test) && !test.startsWith("ucp_")) {
            throw mistake(Suggestions.unknown("ucx_perftest test", test, known));
        }
        if (TRANSPORT_TESTS.contains(test)
                && (arguments.value("-d").isEmpty() || arguments.value("-x").isEmpty())) {
            throw mistake(test + " does not follow the path. Name the path's device and transport, as in"
                    + " -d mlx5_0:1 -x rc_verbs, or use a test that does, such as tag_bw or ucp_put_bw.");
        }
    }

    private static String test(Workload workload) {
        return new ToolArguments(workload.arguments()).value("-t").orElseThrow();
    }

    /** Several sizes are the parts of one message. */
    private static long messageSize(Workload workload) {
        return Stream.of(new ToolArguments(workload.arguments())
                        .value("-s")
                        .orElse("8")
                        .split(","))
                .mapToLong(Long::parseLong)
                .sum();
    }

    @Override
    public OptionalLong payloadCeiling(Workload workload, List<Sample> samples, String output) {
        ToolArguments arguments = new ToolArguments(workload.arguments());
        String warmUp = arguments.value("-w").orElse(DEFAULT_WARM_UP);
        if (!test(workload).endsWith("_bw")
                || messageSize(workload) < Payload.FULL_PACKETS
                || arguments.value("-T").isPresent()
                || !warmUp.matches("\\d{1,9}")) {
            return OptionalLong.empty();
        }
        long iterations = samples.stream()
                .mapToLong(sample -> requireNonNullElse(sample.repetitions(), 0L))
                .max()
                .orElse(0);
        return OptionalLong.of((iterations + Long.parseLong(warmUp)) * messageSize(workload));
    }
}
