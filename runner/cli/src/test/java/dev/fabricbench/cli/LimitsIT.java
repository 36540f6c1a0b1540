package dev.fabricbench.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large input under a cap on the heap. */
class LimitsIT {
    @TempDir
    private Path folder;

    @Test
    void outputThatIsNotRegisteredIsLetGo() {
        Exec.Result run = run(64, "- shell: yes | head -c 4000000", "-i", "cn[1:24],", "--forks", 1);

        assertThat(run.assertSuccess().stdout()).contains("changed: [cn24]");
    }

    @Test
    void linesThatNobodyReadsTakeNoMemory() {
        Exec.Result run = run(96, """
                - {shell: yes | head -c 12000000, register: printed}
                - assert: {that: printed.stdout | length == 11999999}
                """);

        assertThat(run.assertSuccess().stdout()).contains("ok=2");
    }

    @Test
    void aHeapThatIsTooSmallIsSaidInWords() {
        Exec.Result run = run(32, "- debug: msg=\"{{ ('x' * 60000000) | length }}\"");

        assertThat(run.assertExit(1).stderr())
                .startsWith("error: out of memory")
                .contains("-Xmx")
                .hasLineCount(1);
    }

    @Test
    @Tag("full")
    void theLargestFileOfVariablesIsRead() {
        new Workspace(folder).write("large.yaml", "a:\n" + lines(499_000, index -> "  k" + index + ": v"));

        run(512, "- include_vars: large.yaml\n- assert: {that: a.k498999 == 'v'}")
                .assertSuccess();
    }

    @Test
    @Tag("full")
    void rolesThatMultiplyAreRefused() {
        Workspace project = new Workspace(folder);
        IntStream.range(0, 40)
                .forEach(level -> project.write(
                        "roles/r" + level + "/meta/main.yml",
                        "dependencies:\n" + lines(2, index -> "- {role: r" + (level + 1) + ", a: " + index + "}")));
        project.write("roles/r40/tasks/main.yml", "- ping:");

        assertThat(run(512, "- import_role: {name: r0}").assertExit(4).stderr()).contains("limit of 100000 tasks");
    }

    @Test
    @Tag("full")
    void aRegularExpressionThatBacktracksForEverIsStopped() {
        Exec.Result run = run(64, "- debug:\n    msg: \"{{ ('a' * 60 ~ '!') is match('(a+)+\\\\1$') }}\"");

        assertThat(run.assertExit(2).stderr()).contains("limit of 500000000 steps");
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
    }

    private Exec.Result run(int heapMebibytes, String tasks, Object... options) {
        Path playbook = new Workspace(folder)
                .write("site.yaml", "- hosts: all\n  gather_facts: false\n  tasks:\n" + tasks.indent(4));
        return Exec.of(Project.JAVA, "-Xmx" + heapMebibytes + "m", "-jar", Project.RUNNER_JAR)
                .arguments(playbook, "-i", "a,", "-c", "local")
                .arguments(options)
                .directory(folder)
                .run();
    }
}
