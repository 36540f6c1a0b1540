package dev.fabricbench.bench.launcher;

import java.util.ArrayList;
import java.util.List;

/**
 * Runs a server on the second host, and once it listens, a client on the first. Both take the port as {@code -p}.
 *
 * @param serverWords what follows the workload's arguments for the server
 * @param clientWords what follows them for the client, such as the server's address
 */
public record ClientServer(int port, List<String> serverWords, List<String> clientWords) implements Launcher {
    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        HostCommand server = job(workload, placement, placement.benchmarkHosts().get(1), serverWords);
        HostCommand client = job(workload, placement, placement.first(), clientWords);
        return new LaunchPlan(
                placement.hosts(),
                List.of(new ServerCommand(server, new ServerCommand.Listens(port + placement.portOffset()))),
                client);
    }

    private HostCommand job(Workload workload, Placement placement, BenchmarkHost host, List<String> more) {
        List<String> own = new ArrayList<>(workload.arguments());
        own.addAll(more);
        if (placement.portOffset() > 0) {
            String moved = Integer.toString(port + placement.portOffset());
            int given = own.lastIndexOf("-p");
            if (given >= 0 && own.stream().noneMatch(word -> word.matches("--port.*|-p\\d+"))) {
                own.set(given + 1, moved);
            } else {
                // Of several, the last one counts.
                own.addAll(List.of("-p", moved));
            }
        }
        return new HostCommand(
                host.name(),
                placement.environment(host, workload),
                workload.withArguments(own).words(host));
    }
}
