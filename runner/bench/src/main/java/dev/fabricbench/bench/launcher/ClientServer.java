package dev.fabricbench.bench.launcher;

import java.util.List;
import java.util.stream.Stream;

/**
 * Runs a server on the second host, and once it listens, a client on the first.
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
                placement.hosts(), List.of(new ServerCommand(server, new ServerCommand.Listens(port))), client);
    }

    private static HostCommand job(Workload workload, Placement placement, BenchmarkHost host, List<String> more) {
        return new HostCommand(
                host.name(),
                placement.environment(host, workload),
                Stream.concat(workload.words(host).stream(), more.stream()).toList());
    }
}
