package dev.fabricbench.cli.run;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.report.Reports;
import dev.fabricbench.bench.results.store.RunFile;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The folder of one run, which tasks know as {@code fabricbench_results}. A run that stores nothing leaves none. */
record ResultsFolder(Path path) implements Scope {
    private static final String VARIABLE = "fabricbench_results";

    /** Takes the folder of {@code --results}, which has to be new or empty so that two runs never mix. */
    static ResultsFolder chosen(Path folder) {
        if (Files.exists(folder)
                && !(Files.isDirectory(folder) && TextFiles.list(folder).isEmpty())) {
            throw ProblemException.cannotStart("--results " + folder + " is not an empty folder. Name a new one"
                    + (new ResultsFolder(folder).holdsRun() ? ", or finish the run in it with --resume." : "."));
        }
        return writable(folder);
    }

    /** Takes the folder of {@code --resume}. A run that stopped before its first launch has left no run.json there. */
    static ResultsFolder resumed(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw ProblemException.cannotStart("there is no run to resume in " + folder
                    + ", which is no folder. Check the name, or leave out --resume to start a new run.");
        }
        ResultsFolder results = writable(folder);
        if (!results.holdsRun() && Reports.anyIn(folder)) {
            throw ProblemException.cannotStart("there is no run to resume in " + folder + ": it has no " + RunFile.NAME
                    + ", and a new run would replace its reports. Name another folder.");
        }
        return results;
    }

    private static ResultsFolder writable(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw ProblemException.cannotStart("--results " + folder + " cannot be written, because " + existing
                    + " is no folder that you may write to.");
        }
        return new ResultsFolder(folder);
    }

    /**
     * Claims {@code results/<UTC time>-<playbook>} by creating it, so that runs that start in the same second stay
     * apart. It is removed again if nothing was stored.
     */
    static ResultsFolder standard(Instant started, String playbook, Lifecycle life) {
        String name = started.toString().replaceAll("[-:]|\\.\\d+", "") + "-" + playbook.replaceAll("[^\\w.-]+", "-");
        Path folder = Path.of("results", name);
        // These calls only say no where they cannot write, which matters to a run that stores something, and only then.
        File parent = new File("results");
        if (parent.mkdir()) {
            life.defer(parent::delete);
        }
        for (int number = 2; !folder.toFile().mkdir() && Files.exists(folder); number++) {
            folder = Path.of("results", name + "-" + number);
        }
        life.defer(folder.toFile()::delete);
        return new ResultsFolder(folder);
    }

    boolean holdsRun() {
        return Files.exists(path.resolve(RunFile.NAME));
    }

    /** Creates the folder, so that {@code --resume} finds it however early the run stops. Success leaves no empty one. */
    void reserve(Lifecycle life) {
        if (path.toFile().mkdirs()) {
            life.defer(() -> {
                if (life.exitCode() == ExitCode.DONE) {
                    path.toFile().delete();
                }
            });
        }
    }

    @Override
    public @Nullable Variable find(String name) {
        if (!name.equals(VARIABLE)) {
            return null;
        }
        try {
            return Variable.data(Files.createDirectories(path.toAbsolutePath()).toString());
        } catch (IOException e) {
            throw ProblemException.failed(
                    "cannot create the results folder " + path + ": " + e + ". Choose another with --results.");
        }
    }

    /** Empty, so that looking through all variables creates nothing. */
    @Override
    public Set<String> names() {
        return Set.of();
    }
}
