package dev.fabricbench.bench.launcher;

import java.util.List;
import java.util.stream.Stream;

/**
 * All that one launch does on the nodes.
 *
 * @param hosts every host on which a process of the launch may run
 * @param before run first, side by side, and must succeed
 * @param servers started in order, each once the one before is ready
 * @param main the job whose output holds the figures; the launch lasts as long as it does
 * @param after stages that run in order however the launch ends, each with its jobs side by side; what they print
 *     is read with the main job's output
 */
public record LaunchPlan(
        List<String> hosts,
        List<HostCommand> before,
        List<ServerCommand> servers,
        HostCommand main,
        List<List<HostCommand>> after) {
    /** Marks a launch's processes, so that the watchdog stops these and no others. Launchers must pass it on. */
    public static final String MARK = "FABRICBENCH_LAUNCH";

    /** The exit code of a job in {@code after} that had to end a process with KILL. */
    public static final int NEEDED_KILL = 137;

    public LaunchPlan {
        hosts = List.copyOf(hosts);
        before = List.copyOf(before);
        servers = List.copyOf(servers);
        after = after.stream().map(List::copyOf).toList();
    }

    public LaunchPlan(List<String> hosts, List<ServerCommand> servers, HostCommand main) {
        this(hosts, List.of(), servers, main, List.of());
    }

    public LaunchPlan precededBy(List<HostCommand> jobs) {
        return new LaunchPlan(
                hosts, Stream.concat(jobs.stream(), before.stream()).toList(), servers, main, after);
    }

    /** The commands, in the order in which they start. */
    public List<String> commands() {
        return Stream.concat(
                        Stream.of(
                                before, servers.stream().map(ServerCommand::job).toList(), List.of(main)),
                        after.stream())
                .flatMap(List::stream)
                .map(HostCommand::toString)
                .toList();
    }
}
