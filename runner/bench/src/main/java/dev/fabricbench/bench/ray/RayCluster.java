package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.launcher.Helper;
import dev.fabricbench.bench.launcher.Job;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The jobs for a Ray with its head on the first site. Workers inherit the environment of their node's start. */
public record RayCluster(Workload workload, Placement placement) {
    private static final Helper DRIVER = Helper.of(RayCluster.class, "driver.sh");
    private static final String DEFAULT_PORT = "6379";

    /** The variables of a task that change how workers perform. Its others may be secret. */
    private static final String TUNING = "(UCX|CUDF_POLARS|RAPIDSMPF|KVIKIO|POLARS|OMP)_.*";

    /** Every worker's log must reach the driver whole and plain, since it is part of the proof. */
    private static final Map<String, String> RAY_SETTINGS =
            Map.of("RAY_USAGE_STATS_ENABLED", "0", "RAY_DEDUP_LOGS", "0", "RAY_COLOR_PREFIX", "0");

    /** What must pass before Ray starts. */
    public List<Job> preparations() {
        List<Job> jobs = new ArrayList<>();
        placement.sites().forEach(site -> jobs.add(new RayNode(site.machine()).requireVacant()));
        if (placement.first().machine().mayReconfigure()) {
            jobs.add(new RayNode(placement.first().machine()).preventCloudProbe());
        }
        return jobs;
    }

    /** The head comes first. Each job ends once its node is up. */
    public List<Job> starts(RayNode.Life life) {
        return placement.sites().stream().map(site -> start(site, life)).toList();
    }

    /** What must pass before a driver uses a Ray that was kept up. */
    List<Job> keptChecks() {
        return placement.sites().stream()
                .map(site ->
                        new RayNode(site.machine()).requireKept(placement.path().name(), fingerprint(site)))
                .toList();
    }

    Job driver() {
        Site head = placement.first();
        String python = head.machine()
                .variable("python_path")
                .orElseGet(() -> head.software().program().replaceFirst("[^/]*$", "python"));
        List<String> words = new ArrayList<>(workload.wrapper());
        words.addAll(DRIVER.words(python));
        words.addAll(workload.arguments());
        words.addAll(List.of("--connect", address()));
        return new Job(head.name(), environment(head), words);
    }

    /** Not with --block, whose answer to TERM is to kill the raylet after one second. */
    private Job start(Site site, RayNode.Life life) {
        boolean head = site.equals(placement.first());
        Map<String, String> environment = environment(site);
        environment.put("FABRICBENCH_RAY", life.mark());
        List<String> words = new ArrayList<>(workload.wrapper());
        if (life == RayNode.Life.KEPT) {
            environment.put("FABRICBENCH_RAY_PATH", placement.path().name());
            environment.put("FABRICBENCH_RAY_SETTINGS", fingerprint(site));
            words.addAll(0, RayNode.detached());
        }
        words.addAll(List.of(site.software().program(), "start"));
        words.addAll(flags(site, "ray_args"));
        if (head) {
            words.addAll(flags(site, "ray_head_args"));
            // The dashboard runs any job that it is sent. Of two such flags, Ray takes the last.
            words.addAll(List.of("--head", "--port=" + port(), "--dashboard-host=127.0.0.1"));
        } else {
            words.add("--address=" + address());
        }
        words.addAll(List.of("--node-ip-address=" + ip(site), "--num-gpus=" + placement.ranksPerNode()));
        return new Job(site.name(), environment, words);
    }

    private Map<String, String> environment(Site site) {
        Map<String, String> environment = new TreeMap<>(RAY_SETTINGS);
        environment.keySet().removeAll(site.machine().environment().keySet());
        environment.putAll(placement.environment(site, workload));
        return environment;
    }

    /** Stands for all that a node's workers keep from their start. */
    private String fingerprint(Site site) {
        Map<String, String> settings = new TreeMap<>(site.machine().environment());
        settings.keySet().removeIf(name -> !name.matches(TUNING));
        settings.putAll(environment(site));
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

    private String address() {
        return ip(placement.first()) + ":" + port();
    }

    private String port() {
        String port = placement.first().machine().variable("ray_port").orElse(DEFAULT_PORT);
        if (!port.matches("[1-9]\\d{0,4}")) {
            throw ProblemException.taskFailed("ray_port must be a port number, not '" + port + "'.");
        }
        return port;
    }

    /** Left to itself, Ray takes the address that leads to the internet. */
    private static String ip(Site site) {
        return site.member().control().address().orElse(site.member().address());
    }

    private static List<String> flags(Site site, String variable) {
        try {
            return ShellWords.split(site.machine().variable(variable).orElse(""));
        } catch (IllegalArgumentException e) {
            throw ProblemException.taskFailed(variable + ": " + e.getMessage() + ".");
        }
    }
}
