package dev.fabricbench.bench.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.launcher.LaunchPlan;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.connection.OutputListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A launch's file under raw/: its commands, then its output as it arrives, so that a crash loses none of it. */
final class RawLog implements OutputListener {
    private final String name;
    private final Path file;
    private final String commands;
    private final OutputListener live;
    private volatile @Nullable String failure;

    RawLog(Path folder, String name, LaunchPlan plan, OutputListener live) {
        this.name = name;
        this.file = folder.resolve(name);
        this.commands = String.join("\n", plan.commands());
        this.live = live;
        append(file, (commands + "\n\n").getBytes(UTF_8));
    }

    /** Relative to the run's folder. */
    String name() {
        return name;
    }

    String commands() {
        return commands;
    }

    /** Adds a line of the runner's own. */
    void note(String line) {
        append(file, ("\n" + line + "\n\n").getBytes(UTF_8));
    }

    @Override
    public void output(Origin origin, byte[] bytes) {
        append(file, bytes);
        live.output(origin, bytes);
    }

    @Override
    public void end(Origin origin) {
        live.end(origin);
    }

    /** Adds the servers' output, and warns if any of the launch's could not be written. */
    List<Finding> finish(List<PlanResult.ServerOutput> servers) {
        servers.forEach(this::keep);
        return failure == null
                ? List.of()
                : List.of(Finding.warning(
                        "log-incomplete",
                        failure,
                        "The figures are whole. Free some space for the next launch's log."));
    }

    /** Servers get files of their own, since some print a second table of figures. */
    private void keep(PlanResult.ServerOutput server) {
        String sibling = file.getFileName().toString().replaceFirst("log$", "")
                + server.host().replaceAll("[^\\w.]+", "-") + ".server.log";
        append(file.resolveSibling(sibling), server.text().getBytes(UTF_8));
    }

    /** A launch that has been paid for is recorded even if its log is not. */
    private void append(Path target, byte[] bytes) {
        try {
            Files.write(target, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            failure = "Cannot write " + target + ": " + e.getMessage() + ".";
        }
    }
}
