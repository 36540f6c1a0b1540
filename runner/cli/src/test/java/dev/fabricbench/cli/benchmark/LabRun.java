package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.RunSchema;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** One run of runner.jar on a lab, with a results folder of its own. */
public record LabRun(TestLab lab, Path folder) {
    public static LabRun in(TestLab lab, Path parent) throws IOException {
        return new LabRun(lab, Files.createTempDirectory(parent, "run"));
    }

    public Path results() {
        return folder.resolve("results");
    }

    public Exec playbook(Object playbook, Object... options) {
        return Project.runner(playbook, "-i", lab.inventory(), "--results", results())
                .arguments(options);
    }

    /** A playbook with nothing but a step, whose options are given as the inside of a YAML mapping. */
    public Exec step(String options, Object... flags) throws IOException {
        Path playbook = Files.writeString(folder.resolve("step.yaml"), """
                - hosts: nodes
                  gather_facts: false
                  environment: "{{ step_environment | default({}) }}"
                  tasks:
                    - name: Step
                      fabricbench.benchmark: {%s}
                """.formatted(options));
        return playbook(playbook, flags);
    }

    public Run stored() {
        return RunSchema.checked(results());
    }

    public Launch onlyLaunch() {
        assertThat(stored().launches()).hasSize(1);
        return stored().launches().get(0);
    }

    public String raw(Launch launch) throws IOException {
        return Files.readString(results().resolve(launch.raw()));
    }

    /** The bandwidth of the largest message on a path. */
    public Measurement bandwidth(String path) {
        return stored().measurements().stream()
                .filter(measurement ->
                        measurement.path().equals(path) && measurement.metric().equals(Metric.BANDWIDTH))
                .max(Comparator.comparing(Measurement::bytes))
                .orElseThrow();
    }
}
