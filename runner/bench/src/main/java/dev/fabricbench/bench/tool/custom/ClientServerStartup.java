package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.launcher.BenchmarkHost;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A server on the second host and, once it is ready, a client on the first.
 *
 * @param server its program and arguments
 * @param ready the text by which it says that it is ready; without one, it is ready when it listens on the port
 */
public record ClientServerStartup(List<String> server, int port, Optional<String> ready) implements Startup {
    public static final String NAME = "client-server";

    public ClientServerStartup {
        server = List.copyOf(server);
    }

    /** Whether the server takes its port from us, so that several can run on one host. */
    public static boolean takesPort(List<String> server) {
        return server.stream().flatMap(Placeholders::namesIn).anyMatch("port"::equals);
    }

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        int used = port + (takesPort(server) ? placement.portOffset() : 0);
        BenchmarkHost second = placement.benchmarkHosts().get(1);
        List<String> serverWords = Stream.of(second.binding(), second.software().prefix(), server)
                .flatMap(List::stream)
                .toList();
        return new LaunchPlan(
                placement.hosts(),
                List.of(new ServerCommand(
                        new HostProgram(workload, placement, second, used).command(serverWords, Map.of()),
                        ready.<ServerCommand.Readiness>map(ServerCommand.Prints::new)
                                .orElseGet(() -> new ServerCommand.Listens(used)))),
                new HostProgram(workload, placement, placement.first(), used)
                        .command(workload.words(placement.first()), Map.of()));
    }

    @Override
    public Startup with(Placeholders values) {
        return new ClientServerStartup(values.fill(server), port, ready);
    }

    @Override
    public Map<String, String> options() {
        return Map.of(
                "launcher", NAME,
                "server_args", ShellWords.join(server),
                "port", Integer.toString(port),
                "server_ready", ready.orElse(""));
    }
}
