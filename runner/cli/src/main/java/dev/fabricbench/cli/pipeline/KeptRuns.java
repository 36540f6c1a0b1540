package dev.fabricbench.cli.pipeline;

import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.history.HistoryFile;
import dev.fabricbench.bench.results.history.RunSnapshot;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A baseline: a folder with one folder for each old run. It stops growing, so that a slow decline cannot move it. */
record KeptRuns(Path folder) {
    static final int FULL = 5;

    List<Run> read() {
        if (!Files.exists(folder)) {
            return List.of();
        }
        if (!Files.isDirectory(folder) || Files.exists(folder.resolve(RunFile.NAME))) {
            throw ProblemException.cannotStart(
                    "--baseline " + folder + " must be a folder that holds runs' folders, or not exist yet.");
        }
        return TextFiles.list(folder).stream()
                .filter(run -> Files.isRegularFile(run.resolve(RunFile.NAME)))
                .map(RunFile::read)
                .toList();
    }

    /** Adds a run to the history, whatever its verdict. A history begins with the runs that the baseline has. */
    List<RunSnapshot> remember(Run run) {
        HistoryFile history = HistoryFile.in(folder);
        Stream<Run> earlier = Files.exists(history.file()) ? Stream.empty() : read().stream();
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot keep the history in --baseline " + folder + ": " + e);
        }
        return history.add(
                Stream.concat(earlier, Stream.of(run)).map(RunSnapshot::of).toList());
    }

    void add(Run run) {
        String name = run.id().replaceAll("[^\\w-]", "_");
        Path copy = folder.resolve(name);
        for (int number = 2; Files.exists(copy); number++) {
            copy = folder.resolve(name + "-" + number);
        }
        try {
            RunFile.write(Files.createDirectories(copy), run);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot add the run to --baseline " + folder + ": " + e);
        }
    }
}
