package dev.fabricbench.bench.launcher;

import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.locate.Software;
import java.util.List;

/**
 * A host of the cluster, with the tool's software as found there.
 *
 * @param binding words before the program, which keep it near the adapter of one rail
 */
public record BenchmarkHost(ProbedHost probed, Software software, List<String> binding) {
    public BenchmarkHost(ProbedHost probed, Software software) {
        this(probed, software, List.of());
    }

    public BenchmarkHost boundBy(List<String> words) {
        return new BenchmarkHost(probed, software, words);
    }

    public String name() {
        return probed.name();
    }

    public RemoteHost remote() {
        return probed.remote();
    }
}
