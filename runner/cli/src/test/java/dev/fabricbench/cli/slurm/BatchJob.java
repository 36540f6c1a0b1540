package dev.fabricbench.cli.slurm;

import static dev.fabricbench.cli.slurm.SlurmLab.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.RunSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A submitted copy of the sbatch example. */
record BatchJob(SlurmLab slurm, String id) {
    String log() {
        return slurm.lab().run(SlurmLab.LOGIN, "cat fabricbench-" + id + ".out").stdout();
    }

    void awaitLog(String text) {
        patiently().until(() -> log().contains(text) || hasEnded());
        assertThat(log()).contains(text);
    }

    BatchJob assertExit(int expected) {
        awaitEnd();
        assertThat(slurm.output("scontrol show job " + id)).as(this::log).contains(" ExitCode=" + expected + ":0");
        return this;
    }

    void awaitEnd() {
        patiently().until(this::hasEnded);
    }

    /** Reads the run by way of a folder on this machine, after asserting that all its reports were written. */
    Run stored(Path folder) throws IOException {
        assertThat(slurm.output("ls " + results()).lines())
                .as(this::log)
                .contains("run.json", "raw", "report.html", "summary.md", "results.csv", "junit.xml");
        Files.writeString(folder.resolve("run.json"), read("run.json"));
        Files.writeString(folder.resolve("launches.jsonl"), read("launches.jsonl"));
        return RunSchema.checked(folder);
    }

    String read(String file) {
        return slurm.output("cat " + results() + "/" + file);
    }

    private String results() {
        return "results/slurm-" + id;
    }

    private boolean hasEnded() {
        return slurm.output("squeue --noheader --states=pending,running,completing --jobs=" + id)
                .isEmpty();
    }
}
