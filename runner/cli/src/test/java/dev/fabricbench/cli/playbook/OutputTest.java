package dev.fabricbench.cli.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @Test
    void looksLikeAnsibles() {
        Cli cli = workspace.runTasks("""
                - name: Greet {{ inventory_hostname }}
                  debug: {msg: hello}
                - command: "true"
                  loop: [1, 2]
                  when: item == 2
                  delegate_to: b
                - fail: {msg: stop}
                """);

        assertThat(cli.out().replaceAll("(?m) \\*+$| +$", "")).isEqualTo("""

                PLAY [a]

                TASK [Greet a]
                ok: [a] => {
                    "msg": "hello"
                }

                TASK [command]
                skipping: [a] => (item=1)
                changed: [a -> b] => (item=2)

                TASK [fail]
                fatal: [a]: FAILED! => {"changed": false, "msg": "stop"}

                PLAY RECAP
                a                          : ok=2    changed=1    unreachable=0    failed=1    skipped=0    rescued=0    ignored=0

                """);
        assertThat(cli.err()).isEqualTo("error: site.yaml:10: stop\n");
        assertThat(cli.exitCode()).isEqualTo(2);
    }

    @Test
    void showsOutputLiveOnlyWhenVerboseAndWithoutControlCharacters() {
        String task = "- shell: printf 'one\\033[2Jtwo\\n'";

        assertThat(workspace.runTasks(task).err()).isEmpty();
        assertThat(workspace.runTasks(task, "-v").err()).isEqualTo("a | one?[2Jtwo\n");
    }

    @Test
    void showsADiffAndChangesNothingInCheckMode() {
        Path file = workspace.write("conf", "same\nold\n");

        Cli cli = workspace.runTasks("- copy: {content: \"same\\nnew\", dest: '" + file + "'}", "-C", "-D");

        assertThat(cli.out())
                .contains(
                        "--- before: conf\n+++ after: conf\n@@ -1,2 +1,2 @@\n same\n-old\n+new\n\\ No newline at end of file\n");
        assertThat(file).hasContent("same\nold\n");
    }

    @Test
    void noLogHidesAValueEverywhere() {
        workspace.write("inner.yml", "- meta: noop");
        Cli cli = workspace.runTasks("""
                - no_log: true
                  block:
                    - shell: echo {{ secret }}; echo {{ secret }} >&2
                    - debug: {msg: "{{ item }}"}
                      loop: ["{{ secret }}"]
                    - copy: {content: "{{ secret }}", dest: "{{ playbook_dir }}/file"}
                    - include_tasks: inner.yml
                      loop: ["{{ secret }}"]
                    - debug: {msg: "{{ {}[secret] }}"}
                      ignore_errors: true
                    - debug:
                      loop: "{{ {}[secret] }}"
                      ignore_errors: true
                    - fail: {msg: "{{ item }}"}
                      loop: ["{{ secret }}"]
                      retries: 1
                      delay: 0
                """, "-vvvv", "-D", "-e", "secret=MARKER");

        assertThat(cli.out()).contains("ok=6", "failed=1");
        assertThat(cli.out() + cli.err()).doesNotContain("MARKER");
    }

    @Test
    void neverEvaluatesWhatANodePrinted() {
        workspace.write("inner.yml", "- assert: {that: \"'lookup' in item\"}");
        Path trap = workspace.write("trap", "{{ lookup('pipe', 'echo EVALUATED' | upper) }}");
        Cli cli = workspace.runTasks("""
                - {command: cat %s, register: said}
                - set_fact: {echo: "{{ said.stdout }}"}
                - add_host: {name: new, note: "{{ [echo] }}"}
                - include_tasks: inner.yml
                  loop: "{{ [echo, hostvars.a.echo, hostvars.new.note[0]] }}"
                """.formatted(trap));

        assertThat(cli.out()).contains("ok=9 ");
        assertThat(cli.exitCode()).isZero();
    }

    @Test
    void hostsWorkAtTheSameTime() {
        Cli cli = workspace.run("""
                - hosts: all
                  gather_facts: false
                  tasks:
                    - shell: touch {{ inventory_hostname }}; until [ -e a ] && [ -e b ]; do sleep 0.05; done
                      timeout: 60
                - hosts: all
                  gather_facts: false
                  strategy: free
                  tasks:
                    - shell: until [ -e ahead ]; do sleep 0.05; done
                      when: inventory_hostname == 'a'
                      timeout: 60
                    - command: touch ahead
                """);

        assertThat(cli.exitCode()).as(cli.out()).isZero();
    }

    @Test
    void moreForksThanTheDefaultAllRunFree() {
        Cli cli = workspace.run("""
            - hosts: many
              gather_facts: false
              strategy: free
              tasks:
                - set_fact: {begun: true}
                - set_fact: {waiting: true}
                  until: hostvars.n520.begun is defined
                  retries: 60
                  delay: 1
            """, "-i", workspace.write("many.ini", "[many]\nn[1:520]\n"), "-f", 520);

        assertThat(cli.exitCode()).as(cli.err()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"linear, 1, 5", "linear, 0, 1", "free, 1, 5", "free, 0, 1"})
    void throttleAndForksLetOneHostWorkAtATime(String strategy, int throttle, int forks) {
        Cli cli = workspace.run("""
                - hosts: all
                  gather_facts: false
                  strategy: %s
                  tasks:
                    - shell: mkdir lock && sleep 0.2 && rmdir lock
                      throttle: %s
                """.formatted(strategy, throttle), "-f", forks);

        assertThat(cli.exitCode()).as(cli.out()).isZero();
    }
}
