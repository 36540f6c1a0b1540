package dev.fabricbench.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A folder of playbooks and their files, with two local hosts to run them on. */
public record Workspace(Path folder) {
    public Path write(String name, String content) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the text as site.yaml on the hosts a and b. The output names files relative to this folder. */
    public Cli run(String playbook, Object... options) {
        return runWith(Map.of(), playbook, options);
    }

    /** The same with more variables in the environment. */
    public Cli runWith(Map<String, String> environment, String playbook, Object... options) {
        List<Object> arguments = new ArrayList<>(List.of(write("site.yaml", playbook), "-i", "a,b", "-c", "local"));
        arguments.addAll(List.of(options));
        Cli cli = Cli.runWith(environment, arguments);
        return new Cli(
                cli.exitCode(), cli.out().replace(folder + "/", ""), cli.err().replace(folder + "/", ""));
    }

    /** Runs a list of tasks on the host a. Their first line is line 4 of site.yaml. */
    public Cli runTasks(String tasks, Object... options) {
        return run("- hosts: a\n  gather_facts: false\n  tasks:\n" + tasks.indent(4), options);
    }
}
