package dev.fabricbench.cli.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is said before the run of includes that would be refused during it. */
class LookAheadTest {
    private final Workspace workspace;

    LookAheadTest(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @Test
    void followsFixedIncludesThroughRolesAndHandlersAndNamesTheWayOut() {
        workspace.write("roles/gpu/tasks/main.yaml", """
                - include_tasks: "{{ role_path }}/tasks/build.yaml"
                - include_tasks: main.yaml
                  when: false
                """);
        workspace.write("roles/gpu/tasks/build.yaml", "- cron: {name: x}\n- include_tasks: deeper.yaml");
        workspace.write("roles/gpu/tasks/deeper.yaml", "- debug: {msg: '{{ 1 | json_query(2) }}'}");
        workspace.write("roles/gpu/handlers/main.yaml", "- {name: h, include_tasks: missing.yaml}");

        Cli cli = workspace.runTasks("- include_role: {name: gpu}", "--syntax-check");

        assertThat(cli.exitCode()).isZero();
        assertThat(cli.err())
                .contains(
                        "[WARNING]: roles/gpu/tasks/build.yaml:1: unknown module 'cron'",
                        "the include at roles/gpu/tasks/main.yaml:1.",
                        "deeper.yaml:1: unknown filter 'json_query'",
                        "'missing.yaml' does not exist",
                        "can run the role 'gpu' on the same nodes",
                        "`ansible-playbook -i nodes.yaml");
    }

    @Test
    void saysNothingOfWhatOnlyTheRunCanTell() {
        workspace.write("each.yaml", "- import_tasks: '{{ item }}.yaml'");
        workspace.write("one.yaml", "- ping:");

        Cli cli =
                workspace.runTasks("- include_tasks: '{{ \"one\" }}.yaml'\n- {include_tasks: each.yaml, loop: [one]}");

        assertThat(cli.exitCode()).isZero();
        assertThat(cli.err()).isEmpty();
    }

    @Test
    void warnsBeforeTheTargetIsOpened() {
        workspace.write("more.yaml", "- cron: {name: x}");
        Path playbook = workspace.write("site.yaml", "- {hosts: all, tasks: [include_tasks: more.yaml]}");

        assertThat(Cli.run(playbook, "--outputs", workspace.write("outputs.json", "{}"))
                        .err())
                .containsSubsequence("unknown module 'cron'", "nothing is deployed");
    }
}
