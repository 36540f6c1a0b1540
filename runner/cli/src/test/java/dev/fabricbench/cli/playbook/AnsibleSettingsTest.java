package dev.fabricbench.cli.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ansible.cfg does to a run. */
class AnsibleSettingsTest {
    private final Workspace workspace;

    AnsibleSettingsTest(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private Map<String, String> config(String text) {
        return Map.of("ANSIBLE_CONFIG", workspace.write("ansible.cfg", text).toString());
    }

    @Test
    void noLogHidesWhatATaskDoesNotAskToShow() {
        Cli cli = workspace.runWith(config("[defaults]\nno_log = True\ngathering = explicit"), """
                - hosts: a
                  tasks:
                    - debug: {msg: secret}
                    - debug: {msg: public}
                      no_log: false
                """, "-v");

        assertThat(cli.out()).contains("public").doesNotContain("secret", "Gathering Facts");
    }

    @Test
    void becomeRunsAsTheUserOfTheFileUnlessTheCommandLineNamesAnother() {
        Map<String, String> config = config("[privilege_escalation]\nbecome = yes\nbecome_user = no-such-user");
        String playbook = "- {hosts: a, gather_facts: false, tasks: [command: id]}";

        assertThat(workspace.runWith(config, playbook).err()).contains("no-such-user");
        assertThat(workspace
                        .runWith(config, playbook, "--become-user", "nor-this-one")
                        .err())
                .contains("nor-this-one");
    }

    @Test
    void smartGatheringAsksEachHostOnce() {
        Cli cli = workspace.runWith(
                config("[defaults]\ngathering = smart"),
                "- {hosts: a, gather_subset: [min]}\n- {hosts: all, gather_subset: [min]}");

        assertThat(cli.out()).containsPattern("a +: ok=1 .*skipped=0").containsPattern("b +: ok=1 ");
    }

    @Test
    void failuresAreFatalAndHandlersForced() {
        Cli cli = workspace.runWith(config("[defaults]\nany_errors_fatal = yes\nforce_handlers = yes"), """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - {command: "true", notify: tidy}
                    - {fail: {}, when: inventory_hostname == 'a'}
                    - debug: {msg: went on}
                  handlers:
                    - {name: tidy, debug: {msg: "tidied {{ inventory_hostname }}"}}
                """);

        assertThat(cli.out()).contains("tidied a", "tidied b").doesNotContain("went on");
    }

    @Test
    void findsTheInventoryAndRolesAndFillsInAnsibleManaged() {
        workspace.write("hosts", "n1 ansible_connection=local");
        workspace.write(
                "shared/motd/templates/motd.j2",
                "{{ ansible_managed }}, {{ ansible_forks }} forks, {{ ansible_user }}");
        workspace.write("shared/motd/tasks/main.yaml", "- debug: {msg: \"{{ lookup('template', 'motd.j2') }}\"}");
        Path playbook = workspace.write("site.yaml", "- {hosts: all, gather_facts: false, roles: [motd]}");

        Cli cli = Cli.runWith(config("""
                [defaults]
                inventory = hosts
                roles_path = shared
                forks = 7
                remote_user = ops
                ansible_managed = From {file} in %Y
                """), List.of(playbook));

        assertThat(cli.out()).as(cli.err()).containsPattern("From motd.j2 in \\d{4}, 7 forks, ops");
    }

    @Test
    void whatWouldChangeAPlaybookStopsItButNotABundledOne() {
        Map<String, String> config = config("[defaults]\nhash_behaviour = merge\nstrategy = free\n[tags]\nrun = none");

        Cli own = workspace.runWith(config, "- hosts: a");
        Cli bundled = Cli.runWith(config, List.of("imb", "--list-tasks"));

        assertThat(own.exitCode()).isEqualTo(1);
        assertThat(own.err()).startsWith("error: ansible.cfg:2: 'hash_behaviour'");
        assertThat(bundled.out()).isEqualTo(Cli.run("imb", "--list-tasks").out());
        assertThat(bundled.err()).contains("'hash_behaviour'", "passed over");
    }

    @Test
    void aBundledPlaybookIsCitedByItsName() {
        Cli cli = Cli.run(
                "imb",
                "-i",
                workspace.write("hosts", "[nodes]\na\nb"),
                "-c",
                "local",
                "--check",
                "-e",
                "launches=many");

        assertThat(cli.err()).contains("error: bundled:playbooks/imb.yaml:").doesNotContain("fabricbench-playbooks-");
    }
}
