package dev.fabricbench.cli.run;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.bench.watch.WatchResult;
import dev.fabricbench.bench.watch.Watcher;
import dev.fabricbench.remote.ssh.WarmUp;
import dev.fabricbench.remote.terminal.Terminal;
import java.time.Duration;
import java.util.List;

/** One run of {@code watch}: reads the nodes' counters for a while, and prints what they show. */
public record WatchRun(UnclaimedNodes nodes, Duration duration, boolean json) {
    public ExitCode run(Terminal screen) {
        WarmUp.start();
        return Lifecycle.run(screen, this::watch);
    }

    private void watch(Lifecycle life) {
        Terminal screen = life.screen();
        List<RemoteHost> remotes = nodes.open("watch", life);
        screen.progress("Watching " + Words.count(remotes.size(), "node") + " for " + Words.roughly(duration) + ".");
        LiveLines live = new LiveLines(screen);
        Watcher watcher = new Watcher(life.cancellation());
        WatchResult result = watcher.watch(remotes, duration, lately -> {
            if (!json) {
                live.show(lately.screen());
            }
        });
        // After a signal, its notice stands where the last lines were.
        if (!life.cancellation().isCancelled()) {
            live.erase();
        }
        (json ? List.of(Json.text(result)) : result.lines(screen.hasColour())).forEach(screen::styled);
        life.note(result.hasErrors() ? ExitCode.REJECTED : ExitCode.DONE);
        life.note(watcher.reachedAll() ? ExitCode.DONE : ExitCode.UNREACHABLE);
    }
}
