package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controller's language, encoding and time zone change no result. */
class LocaleIT {
    @TempDir
    private Path folder;

    /** Turkish has a decimal comma and a dotless i, and Persian its own digits. */
    @ParameterizedTest
    @CsvSource({"tr, TR, Pacific/Chatham", "fa, IR, America/St_Johns"})
    void reportsAreTheSame(String language, String country, String zone) throws IOException {
        new MadeUpRun(folder)
                .step("Größe", "path: rdma, metric: bandwidth, at_least: 360.5 Gbit/s")
                .bandwidths("rdma", 391.5, 390, 392, 391, 389, 393)
                .bandwidths("tcp", 33.1, 33, 32, 34, 33, 33)
                .finish();
        List<String> expected = reports(Cli.run("report", folder).out());

        Exec.Result report = Exec.of(Project.JAVA, "-Duser.language=" + language, "-Duser.country=" + country)
                .arguments("-jar", Project.RUNNER_JAR, "report", folder)
                .environment("LC_ALL", "C")
                .environment("TZ", zone)
                .run();

        assertThat(reports(report.assertSuccess().stdout())).isEqualTo(expected);
    }

    /** Containers and cron have this locale unless they are told otherwise. */
    @Test
    void whatTheAsciiLocaleWouldGarbleIsRefused() {
        TestLab.assumeLinux();
        Workspace project = new Workspace(folder);
        project.write("start.sh", "mkdir conf; touch conf/données; WHO=Zoë LC_ALL=C exec \"$@\"");
        project.write("site.yaml", """
                - hosts: localhost
                  gather_facts: false
                  ignore_errors: true
                  tasks:
                    - debug: msg="{{ lookup('pipe', 'echo é') }}"
                    - debug: msg="{{ lookup('env', 'WHO') }}"
                    - debug: msg="{{ '$WHO' | expandvars }}"
                    - debug: msg="{{ lookup('file', 'conf/données') }}"
                    - copy: src=conf dest=copied/
                    - shell: echo "é $WHO {{ lookup('pipe', 'echo $WHO') }}" > answer
                """);

        Exec.Result run = Exec.of(
                        "sh",
                        "start.sh",
                        Project.JAVA,
                        "-jar",
                        Project.RUNNER_JAR,
                        "site.yaml",
                        "-i",
                        "localhost,",
                        "-c",
                        "local")
                .directory(folder)
                .run();

        assertThat(run.assertSuccess().stdout().lines().filter(line -> line.startsWith("fatal:")))
                .hasSize(5)
                .allMatch(line -> line.contains("LC_ALL=C.UTF-8"));
        assertThat(folder.resolve("answer")).hasBinaryContent("é Zoë Zoë\n".getBytes(UTF_8));
        Exec.of("rm", "-r", folder.resolve("conf")).run().assertSuccess();
    }

    private List<String> reports(String terminal) throws IOException {
        List<String> reports = new ArrayList<>(List.of(terminal));
        for (String name : List.of("report.html", "summary.md", "results.csv", "junit.xml")) {
            reports.add(Files.readString(folder.resolve(name)));
            Files.delete(folder.resolve(name));
        }
        return reports;
    }
}
