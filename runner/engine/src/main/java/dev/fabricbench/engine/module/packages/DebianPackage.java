package dev.fabricbench.engine.module.packages;

import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.yaml.Glob;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A package that dpkg knows of. One that is not installed has left its configuration behind. */
record DebianPackage(String name, String architecture, String version, boolean installed, String section) {
    private static final String FORMAT = "${Package} ${Architecture} ${Version} ${db:Status-Status} ${Section}\\n";

    static List<DebianPackage> all(TaskHost node) {
        return node.output(TaskHost.tool("dpkg-query", "--show", "--showformat", FORMAT), "list the packages")
                .lines()
                .map(line -> line.split(" ", -1))
                .filter(field -> field.length == 5 && !field[3].equals("not-installed"))
                .map(field -> new DebianPackage(
                        field[0], field[1], field[2], field[3].matches("installed|triggers-.*"), field[4]))
                .toList();
    }

    String fullName() {
        return name + ":" + architecture;
    }

    /** Whether a task's {@code name}, {@code name:arch} or {@code name=version}, with wildcards, means this package. */
    static Predicate<DebianPackage> named(String written) {
        Pattern name = Glob.compile(StringUtils.substringBefore(written, "="));
        Pattern version = Glob.compile(written.contains("=") ? StringUtils.substringAfter(written, "=") : "*");
        return known -> (name.matcher(known.name()).matches()
                        || (written.contains(":")
                                && name.matcher(known.fullName()).matches()))
                && version.matcher(known.version()).matches();
    }
}
