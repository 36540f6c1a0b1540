package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.fabric.NetworkPath;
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
final class Partition {
    private static final Script SILENT = Script.resource(Partition.class, "silent.sh");

    private Partition() {}

    /** Asks the first member to reach the others: on the path if that has addresses, else by their names. */
    static List<Finding> among(List<Member> members, NetworkPath path, Cancellation cancellation) {
        Function<Member, String> address = member -> path.address(member.name()).orElse(member.address());
        Member first = members.get(0);
        List<Member> others = members.subList(1, members.size());
        List<String> silent = silent(first, others.stream().map(address).toList(), cancellation);
        List<String> cutOff = others.stream()
                .filter(member -> silent.contains(address.apply(member)))
                .map(Member::name)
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
    private static List<String> silent(Member from, List<String> addresses, Cancellation cancellation) {
        try {
            return from.machine()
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
