package dev.fabricbench.bench.launcher;

import java.util.List;
import java.util.stream.Stream;

/**
 * Runs a server on the second site, and once it listens, a client on the first.
 *
 * @param serverWords what follows the workload's arguments for the server
 * @param clientWords what follows them for the client, such as the server's address
 */
public record ClientServer(int port, List<String> serverWords, List<String> clientWords) implements Launcher {
    @Override
    public Plan plan(Workload workload, Placement placement) {
        Job server = job(workload, placement, placement.sites().get(1), serverWords);
        Job client = job(workload, placement, placement.first(), clientWords);
        return new Plan(placement.hosts(), List.of(new Server(server, new Server.Listens(port))), client);
    }

    private static Job job(Workload workload, Placement placement, Site site, List<String> more) {
        return new Job(
                site.name(),
                placement.environment(site, workload),
                Stream.concat(workload.words(site).stream(), more.stream()).toList());
    }
}
