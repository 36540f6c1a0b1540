package dev.fabricbench.bench.gpu;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import dev.fabricbench.remote.connection.CommandTimeoutException;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import dev.fabricbench.remote.connection.UnreachableException;
import java.util.List;
import java.util.Optional;

/**
 * GPU memory that a killed process left registered slows later launches until a reboot. Each node remembers the
 * forced stops since its boot, so later runs know of them too.
 */
public record GpuMemoryLeaks(List<RemoteHost> remotes) {
    private static final Script SCRIPT = Script.resource(GpuMemoryLeaks.class, "leaks.sh");

    /** Why the figures of a launch that starts now may be off. */
    public Optional<String> suspicion(Cancellation cancellation) {
        String reasons = Parallel.map(remotes, host -> run(host, "list", cancellation)).stream()
                .flatMap(List::stream)
                .collect(joining("; "));
        return reasons.isEmpty() ? Optional.empty() : Optional.of(reasons + ".");
    }

    /** This follows Ctrl-C too, so it cannot be cancelled. */
    public void noteForcedStop() {
        Parallel.forEach(remotes, host -> run(host, "note", new Cancellation()));
    }

    /** A host that is lost shows in the launch itself, which must still be recorded. */
    private static List<String> run(RemoteHost host, String action, Cancellation cancellation) {
        try {
            return host.run(SCRIPT.call(action, host.name()), cancellation)
                    .stdout()
                    .text()
                    .lines()
                    .toList();
        } catch (UnreachableException | CommandTimeoutException | CancelledException e) {
            return List.of();
        }
    }
}
