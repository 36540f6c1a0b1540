package dev.fabricbench.bench.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One benchmark task of a playbook.
 *
 * @param paths in the order listed
 * @param launches how many were asked for on each path (and pair)
 * @param sweep whether it measures pairs of hosts
 * @param seed shuffles the blocks and drives the bootstrap
 * @param options the other options, as text; a resumed run must have the same
 * @param linkRates by path, the B/s of the devices that one launch uses on a host, where known
 */
public record Step(
        String name,
        String tool,
        List<String> hosts,
        List<String> paths,
        int launches,
        boolean sweep,
        long seed,
        Map<String, String> options,
        List<Expectation> expectations,
        Map<String, Double> linkRates) {

    /** The option of a collective whose retests are a search for the nodes that slow or break it. */
    public static final String ISOLATE = "isolate";

    public Step {
        hosts = List.copyOf(hosts);
        paths = List.copyOf(paths);
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        expectations = List.copyOf(expectations);
        linkRates = Collections.unmodifiableMap(new TreeMap<>(linkRates));
    }

    @JsonIgnore
    public boolean isolates() {
        return options.containsKey(ISOLATE);
    }

    public Step named(String name) {
        return new Step(name, tool, hosts, paths, launches, sweep, seed, options, expectations, linkRates);
    }

    /** Whether both would launch and judge the same, whatever their seeds. */
    public boolean asksTheSameAs(Step other) {
        return equals(new Step(
                other.name,
                other.tool,
                other.hosts,
                other.paths,
                other.launches,
                other.sweep,
                seed,
                other.options,
                other.expectations,
                linkRates));
    }
}
