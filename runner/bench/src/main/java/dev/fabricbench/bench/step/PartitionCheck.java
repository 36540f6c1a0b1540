package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for a cut between the nodes of a launch that failed. Tools just hang on one, and say nothing. */
final class PartitionCheck {
    private static final Script SILENT = Script.resource(PartitionCheck.class, "silent.sh");

    private PartitionCheck() {}

    /** Asks the first host to reach the others: on the path if that has addresses, else by their names. */
    static List<Finding> among(List<ProbedHost> hosts, NetworkPath path, Cancellation cancellation) {
        Function<ProbedHost, String> address = host -> path.address(host.name()).orElse(host.address());
        ProbedHost first = hosts.get(0);
        List<ProbedHost> others = hosts.subList(1, hosts.size());
        List<String> silent = silent(first, others.stream().map(address).toList(), cancellation);
        List<String> cutOff = others.stream()
                .filter(host -> silent.contains(address.apply(host)))
                .map(ProbedHost::name)
                .toList();
        if (cutOff.isEmpty()) {
            return List.of();
        }
        return List.of(Finding.error(
                        "node-cut-off",
                        first.name() + " gets no answer from " + String.join(", ", cutOff) + " over the network ("
                                + String.join(", ", silent) + ", port 22).",
                        "Check the link, the routes and the firewalls between them.")
                .onHosts(Stream.concat(Stream.of(first.name()), cutOff.stream()).toList()));
    }

    /** The launch has to be recorded whatever happens here. */
    private static List<String> silent(ProbedHost from, List<String> addresses, Cancellation cancellation) {
        try {
            return from.remote()
                    .run(SILENT.call(addresses), cancellation)
                    .stdout()
                    .text()
                    .lines()
                    .sorted()
                    .toList();
        } catch (UnreachableException | CommandTimeoutException | CancelledException e) {
            return List.of();
        }
    }
}
