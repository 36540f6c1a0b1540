package dev.fabricbench.bench.tool.pdsh;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.ray.Ray;
import dev.fabricbench.bench.ray.RayNode;
import dev.fabricbench.bench.ray.RoleCredentials;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.Rapids;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The PDS-H queries of cuDF-Polars, with one Ray worker on each GPU. */
public final class Pdsh implements Tool {
    private static final List<String> MODULE = List.of("-m", "cudf_polars.streaming.benchmarks.pdsh");

    /** The settings behind the published figures, which were chosen for GPUs of 96 GB. */
    private static final Map<String, String> TUNING = Map.ofEntries(
            Map.entry("CUDF_POLARS__PARQUET_OPTIONS__PREFETCH_FILE_METADATA", "1"),
            Map.entry("CUDF_POLARS__PARQUET_OPTIONS__MAX_FOOTER_SAMPLES", "3"),
            Map.entry("CUDF_POLARS__PARQUET_OPTIONS__MAX_ROW_GROUP_SAMPLES", "1"),
            Map.entry("CUDF_POLARS__PARQUET_OPTIONS__PASS_READ_LIMIT", "0"),
            Map.entry("CUDF_POLARS__EXECUTOR__TARGET_PARTITION_SIZE", "2500000000"),
            Map.entry("CUDF_POLARS__EXECUTOR__MAX_CONCURRENT_IO_TASKS", "16"),
            Map.entry("CUDF_POLARS__EXECUTOR__MAX_ROWS_PER_PARTITION", "1000000"),
            Map.entry("CUDF_POLARS__EXECUTOR__BROADCAST_LIMIT", "15396293836"),
            Map.entry("CUDF_POLARS__EXECUTOR__NUM_PY_EXECUTORS", "8"),
            Map.entry("CUDF_POLARS__EXECUTOR__FALLBACK_MODE", "warn"),
            Map.entry("CUDF_POLARS__EXECUTOR__KVIKIO_NTHREADS", "256"),
            Map.entry("RAPIDSMPF_NUM_STREAMING_THREADS", "4"),
            // The tool sets this for itself, too late for workers that are up. It spares each some 15 s at its first
            // read.
            Map.entry("KVIKIO_COMPAT_MODE", "on"),
            Map.entry("KVIKIO_NTHREADS", "256"),
            Map.entry("KVIKIO_TASK_SIZE", "67108864"),
            Map.entry("POLARS_MAX_THREADS", "1"),
            Map.entry("OMP_NUM_THREADS", "1"));

    @Override
    public String name() {
        return "pdsh";
    }

    @Override
    public Program program(ToolArguments arguments) {
        return new Program("ray", "ray_path", false, Rapids.ADVICE);
    }

    /** Its workers are Ray's. */
    @Override
    public List<String> processNames() {
        return List.of();
    }

    @Override
    public OutputParser parser() {
        return new PdshParser();
    }

    @Override
    public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
        return OptionalDouble.empty();
    }

    @Override
    public Level level(Figure figure) {
        return Level.QUERY;
    }

    @Override
    public ToolDefaults defaults() {
        return Rapids.DEFAULTS;
    }

    @Override
    public Workload workload(ToolArguments arguments, Placement placement) {
        PdshArguments complete = PdshArguments.complete(arguments);
        RemoteHost head = placement.first().remote();
        Map<String, String> environment = new HashMap<>(TUNING);
        environment.putAll(Rapids.environment(placement));
        if (complete.readsS3()) {
            environment.putAll(RoleCredentials.region(head));
        }
        List<String> words = new ArrayList<>(MODULE);
        words.addAll(complete.words());
        return new Workload(
                words,
                Workload.Library.UCX,
                true,
                complete.readsS3() ? RoleCredentials.wrapper(head) : List.of(),
                environment);
    }

    @Override
    public Launcher launcher(Workload workload, Placement placement) {
        boolean kept = placement.first().remote().settings().step().keepsRay();
        return new Ray(kept ? RayNode.Life.KEPT : RayNode.Life.LAUNCH);
    }

    @Override
    public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
        return new Payload.Unknown();
    }

    @Override
    public List<Finding> shortfalls(Workload workload, Placement placement, List<Sample> samples) {
        List<String> words = workload.arguments();
        PdshArguments asked = new PdshArguments(words.subList(MODULE.size(), words.size()));
        String lacking = asked.queries().stream()
                .filter(query -> iterations(query, samples) < asked.iterations())
                .map(String::valueOf)
                .collect(joining(", "));
        return lacking.isEmpty()
                ? Rapids.missingRanks(placement, samples)
                : List.of(Finding.error(
                        "query-missing",
                        "The output lacks iterations of query " + lacking + ".",
                        "Read the log for why the tool left them out."));
    }

    private static long iterations(int query, List<Sample> samples) {
        return samples.stream()
                .filter(sample -> sample.benchmark().equals("Query " + query))
                .count();
    }
}
