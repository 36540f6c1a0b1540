package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The jobs for a Ray with its head on the first host. Workers inherit the environment of their node's start. */
public record RayCluster(Workload workload, Placement placement) {
    private static final HelperScript DRIVER = HelperScript.of(RayCluster.class, "driver.sh");
    private static final String DEFAULT_PORT = "6379";

    /** The variables of a task that change how workers perform. Its others may be secret. */
    private static final String TUNING = "(UCX|CUDF_POLARS|RAPIDSMPF|KVIKIO|POLARS|OMP)_.*";

    /**
     * Every worker's log must reach the driver whole and plain, since it is part of the proof. UCX does not flush it, but
     * an unbuffered Python unbuffers C's standard output too.
     */
    private static final Map<String, String> RAY_SETTINGS = Map.of(
            "RAY_USAGE_STATS_ENABLED", "0", "RAY_DEDUP_LOGS", "0", "RAY_COLOR_PREFIX", "0", "PYTHONUNBUFFERED", "1");

    /** What must pass before Ray starts. */
    public List<HostCommand> preparations() {
        List<HostCommand> jobs = new ArrayList<>();
        placement.benchmarkHosts().forEach(host -> jobs.add(new RayNode(host.remote()).requireVacant()));
        if (placement.first().remote().settings().mayReconfigure()) {
            jobs.add(new RayNode(placement.first().remote()).preventCloudProbe());
        }
        if (hasOurToken()) {
            jobs.addAll(RayToken.handOut(placement.hosts()));
        }
        return jobs;
    }

    /** The head comes first. Each job ends once its node is up. */
    public List<HostCommand> starts(RayNode.Life life) {
        return placement.benchmarkHosts().stream()
                .map(host -> start(host, life))
                .toList();
    }

    /** What must pass before a driver uses a Ray that was kept up. */
    List<HostCommand> keptChecks() {
        return placement.benchmarkHosts().stream()
                .map(host ->
                        new RayNode(host.remote()).requireKept(placement.path().name(), fingerprint(host)))
                .toList();
    }

    HostCommand driver() {
        BenchmarkHost head = placement.first();
        String python = head.remote()
                .settings()
                .step()
                .programPath("python")
                .orElseGet(() -> head.software().program().replaceFirst("[^/]*$", "python"));
        List<String> words = new ArrayList<>(workload.wrapper());
        if (hasOurToken()) {
            words.addAll(RayToken.forDriver());
        }
        words.addAll(OptionalAnswers.wrapper(workload.arguments()));
        words.addAll(DRIVER.words(python));
        words.addAll(workload.arguments());
        words.addAll(List.of("--connect", address()));
        return new HostCommand(head.name(), environment(head), words);
    }

    /** Not with --block, whose answer to TERM is to kill the raylet after one second. */
    private HostCommand start(BenchmarkHost host, RayNode.Life life) {
        boolean head = host.equals(placement.first());
        Map<String, String> environment = environment(host);
        environment.put("FABRICBENCH_RAY", life.mark());
        List<String> words = new ArrayList<>(workload.wrapper());
        if (hasOurToken()) {
            words.addAll(RayToken.forStart());
        }
        if (life == RayNode.Life.KEPT) {
            environment.put("FABRICBENCH_RAY_PATH", placement.path().name());
            environment.put("FABRICBENCH_RAY_SETTINGS", fingerprint(host));
            words.addAll(0, RayNode.detached());
        }
        words.addAll(List.of(host.software().program(), "start"));
        words.addAll(flags("ray_args", host.remote().settings().step().rayArguments()));
        if (head) {
            words.addAll(flags("ray_head_args", host.remote().settings().step().rayHeadArguments()));
            // The dashboard runs any job that it is sent. Of two such flags, Ray takes the last.
            words.addAll(List.of("--head", "--port=" + port(), "--dashboard-host=127.0.0.1"));
        } else {
            words.add("--address=" + address());
        }
        words.addAll(List.of("--node-ip-address=" + ip(host), "--num-gpus=" + placement.ranksPerNode()));
        return new HostCommand(host.name(), environment, words);
    }

    private Map<String, String> environment(BenchmarkHost host) {
        Map<String, String> environment = new TreeMap<>(RAY_SETTINGS);
        environment.keySet().removeAll(host.remote().environment().keySet());
        environment.putAll(placement.environment(host, workload));
        return environment;
    }

    /** Stands for all that a node's workers keep from their start. */
    private String fingerprint(BenchmarkHost host) {
        Map<String, String> settings = new TreeMap<>(host.remote().environment());
        settings.keySet().removeIf(name -> !name.matches(TUNING));
        settings.putAll(environment(host));
        // A login may order its PATH differently each time.
        settings.remove("PATH");
        String all = Stream.of(
                        settings,
                        placement.hosts(),
                        placement.ranksPerNode(),
                        workload.wrapper().isEmpty())
                .toList()
                .toString();
        return Integer.toHexString(all.hashCode());
    }

    private boolean hasOurToken() {
        return RayToken.isOurs(placement.first().remote());
    }

    private String address() {
        return ip(placement.first()) + ":" + port();
    }

    private String port() {
        String port = placement.first().remote().settings().step().rayPort().orElse(DEFAULT_PORT);
        if (!port.matches("[1-9]\\d{0,4}")) {
            throw ProblemException.failed("ray_port must be a port number, not '" + port + "'.");
        }
        return port;
    }

    /** Left to itself, Ray takes the address that leads to the internet. */
    private static String ip(BenchmarkHost host) {
        return host.probed().control().address().orElse(host.probed().address());
    }

    private static List<String> flags(String variable, String text) {
        try {
            return ShellWords.split(text);
        } catch (IllegalArgumentException e) {
            throw ProblemException.failed(variable + ": " + e.getMessage() + ".");
        }
    }
}
