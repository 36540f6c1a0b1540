package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.run.Bundle;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaybookCommandTest {
    private static final String PLAYBOOK = """
            - name: Set up
              hosts: all
              tags: base
              tasks:
                - {name: First, command: touch ran, tags: one}
                - {name: Second, command: touch ran}
            """;

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @Test
    void previewsRunNothing() {
        assertThat(workspace.run(PLAYBOOK, "--syntax-check")).isEqualTo(new Cli(0, "\nplaybook: site.yaml\n", ""));
        assertThat(workspace.run(PLAYBOOK, "--list-tasks", "-t", "one").out())
                .endsWith("  play #1 (all): Set up\tTAGS: [base]\n    tasks:\n      First\tTAGS: [base, one]\n");
        assertThat(workspace.run(PLAYBOOK, "--list-hosts", "-l", "b").out())
                .endsWith("    pattern: ['all']\n    hosts (1):\n      b\n");
        assertThat(workspace.folder().resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            --chek                      # --check
            -f,0                        # at least 1
            -e,args=two words           # needs quotes of its own
            -e,[1]                      # not a list
            -e,@missing.yml             # missing.yml
            -l,nobody                   # leaves no host
            --start-at-task,Frist       # Did you mean 'First'?
            --lab,2                     # only one of -i and --lab
            --rate,eth0=1gbit           # need --lab N
            --private-key,missing.pem   # missing.pem does not exist
            --results,src               # not an empty folder
            --results,pom.xml/run       # cannot be written
            ucx-perftset                # Did you mean the bundled 'ucx-perftest'?
            """)
    void cannotStart(String options, String message) {
        Cli cli = workspace.run(PLAYBOOK, (Object[]) options.split(","));

        assertThat(cli.err()).startsWith("error: ").contains(message).doesNotContain("\tat ");
        assertThat(cli.exitCode()).isEqualTo(1);
        assertThat(workspace.folder().resolve("ran")).doesNotExist();
    }

    @Test
    void suggestsACommand() {
        assertThat(Cli.run("reprot", "somewhere").err()).contains("Did you mean the command 'report'");
    }

    @Test
    void theManualNamesEveryOption() throws IOException {
        String manual = Files.readString(Project.ROOT.resolve("docs/reference/command-line.md"));

        assertThat(Pattern.compile("--[a-z][a-z-]+")
                        .matcher(Cli.run("--help").out())
                        .results()
                        .map(MatchResult::group))
                .contains("--start-at-task")
                .allSatisfy(option -> assertThat(manual).contains(option));
    }

    @Test
    void aFailedPlaybookStopsTheNext() {
        Path next = workspace.write("next.yaml", PLAYBOOK);

        Cli cli = workspace.run("- hosts: a\n  gather_facts: false\n  tasks: [fail: ]", next);

        assertThat(cli.exitCode()).isEqualTo(2);
        assertThat(cli.out()).doesNotContain("Set up");
    }

    @Test
    void createsTheResultsFolderOnlyWhenItIsUsed() {
        Path results = workspace.folder().resolve("my results");

        workspace.runTasks("- debug:", "--results", results);
        assertThat(results).doesNotExist();
        workspace.runTasks("- copy: {content: x, dest: '{{ fabricbench_results }}/note'}", "--results", results);
        assertThat(results.resolve("note")).hasContent("x");
    }

    @Test
    void initWritesPlaybooksThatLoadAndOverwritesNothing() {
        assertThat(Cli.run("init", workspace.folder()).exitCode()).isZero();
        assertThat(Cli.run("init", workspace.folder()).exitCode()).isZero();
        assertThat(Bundle.playbooks()).contains("imb").allSatisfy(name -> {
            assertThat(Cli.run(name, "--syntax-check").err()).isEmpty();
            assertThat(Cli.run(workspace.folder().resolve("playbooks/" + name + ".yaml"), "--syntax-check")
                            .err())
                    .isEmpty();
        });

        Path mine = workspace.write("playbooks/imb.yaml", "mine");

        assertThat(Cli.run("init", workspace.folder()).err()).contains("imb.yaml: differs from the bundled file");
        assertThat(mine).hasContent("mine");
    }
}
