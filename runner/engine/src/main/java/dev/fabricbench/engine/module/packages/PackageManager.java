package dev.fabricbench.engine.module.packages;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.List;
import java.util.regex.Pattern;

/** The two families of package managers. */
enum PackageManager {
    APT,
    DNF;

    private static final String PROBE = "command -v apt-get || command -v dnf || command -v yum";

    /** Goes by the task's choice, else by the facts, else by the host's programs. */
    static PackageManager of(TaskHost node, String chosen) {
        String name = chosen.equals("auto") ? detect(node) : chosen;
        if (name.endsWith("apt") || name.endsWith("apt-get")) {
            return APT;
        }
        if (name.matches(".*(dnf[45]?|yum|rpm)")) {
            return DNF;
        }
        throw failed("the package manager '" + name + "' is not supported: only apt, dnf and yum are.");
    }

    private static String detect(TaskHost node) {
        boolean delegated =
                !node.context().connection().host().equals(node.context().host());
        return node.context()
                .variable("ansible_pkg_mgr")
                .filter(unused -> !delegated)
                .map(Object::toString)
                .orElseGet(() -> node.output(Command.shell(PROBE), "find apt, dnf or yum")
                        .strip());
    }

    /** The names of a task, without the empty ones that conditional expressions leave. */
    static List<String> names(List<String> written) {
        return written.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The result of a transaction, which changed something if its summary matches. */
    static ModuleResult outcome(CommandResult ended, boolean succeeded, Pattern summaryOfChange) {
        String stdout = ended.stdout().text();
        ModuleResult result = ModuleResult.ok()
                .with("stdout", stdout)
                .with("stdout_lines", stdout.lines().toList())
                .with("stderr", ended.stderr().text())
                .with("rc", succeeded ? 0 : ended.exitCode());
        return succeeded
                ? result.alsoChangedIf(summaryOfChange.matcher(stdout).find())
                : result.failing(TaskHost.complaint(ended));
    }
}
