package dev.fabricbench.cli.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that are found before any host is touched. */
class RefusalTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @Test
    void reportsAllMistakesAtOnceWithTheirLines() {
        workspace.write("roles/net/tasks/main.yml", "- debug:\n    msg: hi\n  notfy: x\n");
        workspace.write("page.j2", "one\n{{ 2 | uper }}\n");
        Cli cli = workspace.run("""
                - hosts: all
                  gather_fact: false
                  roles: [net]
                  tasks:
                    - comand: hostname
                    - copy:
                        content: "{{ x | defualt(1) }}"
                        dst: /tmp/x
                    - template: {src: page.j2, dest: /tmp/page}
                    - debug:
                      loop: [1]
                      loop_control: {loopvar: n}
                """);

        assertThat(cli.exitCode()).isEqualTo(4);
        assertThat(cli.out()).isEmpty();
        assertThat(cli.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo(
                                        "error: site.yaml:2: unknown keyword 'gather_fact'. Did you mean 'gather_facts'?"),
                        line -> assertThat(line).contains("roles/net/tasks/main.yml:3:", "'notify'?"),
                        line -> assertThat(line).contains("site.yaml:5:", "module 'comand'", "'command'?"),
                        line -> assertThat(line).contains("site.yaml:8:", "option 'dst'", "'dest'?"),
                        line -> assertThat(line).contains("site.yaml:7:", "filter 'defualt'", "'default'?"),
                        line -> assertThat(line).contains("page.j2:2:", "filter 'uper'", "'upper'?"),
                        line -> assertThat(line).contains("site.yaml:12:", "'loop_var'?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {debug: , fail: }                              # names both 'debug' and 'fail'
            {name: nothing}                                # names no module
            {copy: {content: x, dest: /x}, owner: root}    # Indent it under 'copy'
            {debug: , become_flags: -i}                    # 'become_flags' is not supported
            {debug: , become_method: su}                   # must be one of sudo
            {debug: , become: maybe}                       # must be true or false
            {debug: , register: a-b}                       # a variable's name
            {debug: , vars: {1st: x}}                      # cannot be a variable's name
            {debug: , with_itmes: [1]}                     # 'items'?
            {debug: , loop: [1], with_items: [1]}          # only one loop
            {debug: , when: x is defnied}                  # 'defined'?
            {debug: {msg: '{{ 1 | nope }}'}, failed_when: no} # filter 'nope'
            {debug: {msg: '{{ 1 + }}'}}                    # syntax error
            {file: {path: /x, state: folder}}              # option 'state'
            {shell: echo "open}                            # never closed
            {block: [], loop: [1]}                         # cannot stand on a block
            {rescue: []}                                   # need a 'block'
            {include: x.yml}                               # has been removed
            {action: '{{ module }}'}                       # cannot be a template
            {include_tasks: x.yml, become: true}           # under the option 'apply'
            {include_role: {nmae: x}}                      # 'name'?
            {import_tasks: '{{ ansible_os_family }}.yml'}  # before hosts and facts are known
            {meta: flush_handler}                          # 'flush_handlers'?
            {meta: end_role}                               # only stand in a role
            just text                                      # must be a mapping
            """)
    void refusesATask(String task, String message) {
        Cli cli = workspace.runTasks("- " + task);

        assertThat(cli.err()).contains("site.yaml:4: ", message);
        assertThat(cli.exitCode()).isEqualTo(4);
        assertThat(cli.out()).isEmpty();
    }

    @Test
    void leavesToTheRunAFailureThatThePlaybookHandles() {
        Cli cli = workspace.runTasks("""
                - {debug: {msg: '{{ 1 + }}'}, ignore_errors: true}
                - {debug: {msg: '{{ 1 | nope }}'}, ignore_errors: true}
                - block: [{file: {path: /x, state: folder}}]
                  rescue: [{debug: }]
                """);

        assertThat(cli.out()).contains("rescued=1", "ignored=2");
        assertThat(cli.err()).startsWith("[WARNING]: site.yaml:5: unknown filter 'nope'");
    }

    @Test
    void namesPythonPluginsAndVault() {
        workspace.write("library/mine.py", "");
        workspace.write("secrets.yml", "$ANSIBLE_VAULT;1.1;AES256\n3030\n");

        assertThat(workspace
                        .run("- hosts: a\n  vars_files: [secrets.yml]\n  tasks: [{mine: }]")
                        .err())
                .contains("'mine' is a Python plug-in", "secrets.yml", "Vault");
    }

    @Test
    void theManualNamesEveryKeywordThatIsAccepted() throws IOException {
        String manual = Files.readString(Project.ROOT.resolve("docs/reference/playbooks.md"));

        assertThat(Keyword.values()).allSatisfy(keyword -> assertThat(manual).contains("`" + keyword.key() + "`"));
    }

    @Test
    void suggestsTheNearestRole() {
        workspace.write("roles/network/tasks/main.yml", "");

        assertThat(workspace.run("- hosts: a\n  roles: [netwrok]").err())
                .contains("site.yaml:2: unknown role 'netwrok'. Did you mean 'network'?");
    }

    @Test
    void refusesCycles() {
        workspace.write("again.yml", "- import_tasks: again.yml\n- import_tasks: again.yml");
        workspace.write("roles/hen/meta/main.yml", "dependencies: [egg]");
        workspace.write("roles/egg/meta/main.yml", "dependencies: [hen]");

        assertThat(workspace
                        .run(
                                "- hosts: a\n  roles: [hen]\n  tasks: [import_tasks: again.yml]\n- import_playbook: site.yaml")
                        .err())
                .contains("'hen' leads back", "'again.yml' leads back", "'site.yaml' leads back");
    }

    @Test
    void refusesImportsThatMultiply() {
        for (int level = 0; level < 40; level++) {
            workspace.write(level + ".yml", ("- import_tasks: " + (level + 1) + ".yml\n").repeat(2));
        }
        workspace.write("40.yml", "");

        assertThat(workspace.runTasks("- import_tasks: 0.yml").err()).contains("more than the limit of 100000 tasks");
    }

    @Test
    void stopsAnIncludeThatNeverEnds() {
        workspace.write("again.yml", "- block: [include_tasks: again.yml]");

        Cli cli = workspace.runTasks("- include_tasks: again.yml");

        assertThat(cli.err()).contains("again.yml:1: includes nest deeper than the limit of 200");
        assertThat(cli.exitCode()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "copy: {src: secret, dest: out}",
                "copy: {src: ., dest: out/}",
                "template: {src: secret, dest: out}",
                "script: secret",
                "unarchive: {src: secret, dest: .}",
                "include_vars: secret",
                "debug: {msg: '{{ item }}'}, with_file: [secret]",
                "debug: {msg: \"{{ lookup('template', 'secret') }}\"}"
            })
    void aFileThatVaultHasEncryptedFailsWhateverReadsIt(String task) {
        workspace.write("files/secret", "$ANSIBLE_VAULT;1.1;AES256\n6239\n");
        workspace.write("secret", "$ANSIBLE_VAULT;1.1;AES256\n6239\n");

        Cli cli = workspace.runTasks("- {" + task + "}");

        assertThat(cli.exitCode()).isEqualTo(2);
        assertThat(cli.err()).containsPattern("error: site.yaml:4: .*Ansible Vault");
        assertThat(workspace.folder().resolve("out")).doesNotExist();
    }
}
