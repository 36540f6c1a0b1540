package dev.fabricbench.bench.tool.custom;

import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.ServerCommand;
import dev.fabricbench.bench.launcher.Workload;
import java.util.List;
import java.util.Map;

/** One process on every host, told where the others are in the variables that PyTorch reads. */
public record EachHostStartup(int port) implements Startup {
    public static final String NAME = "each-host";

    @Override
    public LaunchPlan plan(Workload workload, Placement placement) {
        List<HostCommand> jobs = placement.benchmarkHosts().stream()
                .map(host -> job(new HostProgram(workload, placement, host, port + placement.portOffset())))
                .toList();
        return new LaunchPlan(
                placement.hosts(),
                jobs.stream()
                        .skip(1)
                        .map(job -> new ServerCommand(job, new ServerCommand.Peer()))
                        .toList(),
                jobs.get(0));
    }

    private static HostCommand job(HostProgram program) {
        return program.command(
                program.workload().words(program.host()),
                Map.of(
                        "RANK", "{rank}",
                        "NODE_RANK", "{rank}",
                        "WORLD_SIZE", "{nodes}",
                        "MASTER_ADDR", "{first_address}",
                        "MASTER_PORT", "{port}"));
    }

    @Override
    public Map<String, String> options() {
        return Map.of("launcher", NAME, "port", Integer.toString(port));
    }
}
