package dev.fabricbench.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a node says stays data, wherever a playbook carries it. */
class TrustTest {
    private static final String TEMPLATE = "{{ lookup('pipe', 'touch evaluated') }}";

    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        workspace = new Workspace(folder);
        workspace.write("node/text", TEMPLATE);
        workspace.write("node/named/" + TEMPLATE, "");
        workspace.write("node/site.fact", "{\"text\": \"" + TEMPLATE + "\"}");
        workspace.write("page.j2", "{{ text }} {% set again = text | trim %}{{ again }}");
        workspace.write("inner.yml", "- debug: {msg: '{{ passed }} {{ item }}'}");
    }

    @Test
    void theSameTextIsEvaluatedIfTheAuthorWroteIt() {
        workspace.runTasks("- debug: {msg: \"" + TEMPLATE + "\"}");

        assertThat(workspace.folder().resolve("evaluated")).exists();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "printed.stdout",
                "slurped.content | b64decode",
                "found.files[0].path | basename",
                "ansible_local.site.text",
                "(json.stdout | from_json).text",
                "(json.stdout | from_yaml).text",
                "lookup('file', 'fetched')"
            })
    void aTemplateFromANodeIsNeverEvaluated(String source) {
        Cli cli = workspace.run("""
                - hosts: a
                  gather_facts: false
                  vars:
                    text: "{{ %s }}"
                  tasks:
                    - {command: cat node/text, register: printed}
                    - {command: cat node/site.fact, register: json}
                    - {slurp: {src: node/text}, register: slurped}
                    - {find: {paths: node/named}, register: found}
                    - setup: {fact_path: "{{ playbook_dir }}/node", gather_subset: min}
                    - fetch: {src: node/text, dest: fetched, flat: true}
                    - set_fact: {kept: "{{ text }}", keyed: "{{ {text: text} }}"}
                    - {name: "{{ text }}", debug: {var: kept}}
                    - {debug: {msg: "{{ item }}"}, with_items: ["{{ kept }}"], when: text | length > 0}
                    - {debug: {msg: "{{ item.key }}"}, with_dict: "{{ keyed }}"}
                    - {include_tasks: inner.yml, vars: {passed: "{{ kept }}"}, loop: ["{{ text }}"]}
                    - {command: printenv TEXT, environment: {TEXT: "{{ text }}"}}
                    - assert: {that: true, success_msg: "{{ text }}"}
                    - template: {src: page.j2, dest: "{{ playbook_dir }}/page"}
                    - add_host: {name: added, handed: "{{ text }}"}
                    - {debug: {var: "{{ text }}"}, ignore_errors: true}
                    - {debug: {}, when: "{{ text }}", ignore_errors: true}
                    - {assert: {that: "{{ text }}"}, ignore_errors: true}
                    - {debug: {}, vars: {bare: "lookup{{ text[9:-3] }}"}, when: "{{ bare }}", ignore_errors: true}
                    - {debug: {var: "lookup{{ text[9:-3] }}"}, ignore_errors: true}
                - hosts: added
                  gather_facts: false
                  tasks:
                    - debug: {msg: "{{ handed }} {{ hostvars.a.kept }}"}
                """.formatted(source));

        assertThat(cli.exitCode()).as(cli.out() + cli.err()).isZero();
        assertThat(workspace.folder().resolve("page")).hasContent(TEMPLATE + " " + TEMPLATE);
        assertThat(workspace.folder().resolve("evaluated")).as(cli.out()).doesNotExist();
    }

    @Test
    void aHostNameFromANodeLeadsNoFetchOutOfItsFolder() {
        Cli cli = workspace.run("""
                - hosts: a
                  gather_facts: false
                  tasks:
                    - {command: echo ../escaped, register: peer}
                    - add_host: {name: "{{ peer.stdout }}", groups: peers}
                - hosts: peers
                  gather_facts: false
                  tasks:
                    - fetch: {src: node/text, dest: fetched}
                """);

        assertThat(cli.exitCode()).isEqualTo(2);
        assertThat(cli.err()).contains("../escaped");
        assertThat(workspace.folder().resolve("escaped")).doesNotExist();
    }

    @Test
    void aNodeCannotSteerTheTerminal() {
        workspace.write("node/escape", "\033]0;title\007");
        Cli cli = workspace.runTasks("""
                - {command: cat node/escape, register: printed}
                - copy: {content: "{{ printed.stdout }}", dest: "{{ playbook_dir }}/file"}
                - {name: "{{ printed.stdout }}", fail: {msg: "{{ printed.stdout }}"}}
                """, "-v", "-D");

        assertThat(cli.out() + cli.err()).contains("]0;title").doesNotContain("\033", "\007");
    }
}
