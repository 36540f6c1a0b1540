package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A project whose every file has been through an editor, or another system, gives what the clean one gives. */
class UntidyFilesTest {
    private static final Map<String, String> PROJECT = Map.of(
            "my site.yaml", """
            - hosts: nodes
              gather_facts: false
              vars_files: my vars.yaml
              tasks:
                - template: {src: my job.j2, dest: "{{ playbook_dir }}/a job", mode: "0755"}
                - script: "'my script.sh' {{ (playbook_dir ~ '/a job') | quote }}"
                  register: ran
                - shell: |
                    if true; then
                      echo {{ ran.stdout | quote }} > {{ playbook_dir | quote }}/answer
                    fi
            """,
            "my vars.yaml", "ranks: 36\ndevices:\n  - mlx5_0\n  - mlx5_1\n",
            "my extras.json", "{\n\"ratio\": 0.5\n}\n",
            "my hosts.ini", "[nodes]\na ansible_connection=local\n[nodes:vars]\nsite=Zürich\n",
            "my hosts.yaml", "nodes:\n  hosts:\n    a:\n      ansible_connection: local\n      site: Zürich\n",
            "my outputs.json", """
            {
              "inventory": "nodes: {hosts: {a: {ansible_connection: local, site: Zürich}}}"
            }
            """,
            "group_vars/nodes.yml", "rack: 東\n",
            "my job.j2", """
            #!/bin/sh
            {% for device in devices %}
            echo {{ device }} {{ ranks * ratio }} {{ site }} {{ rack }}
            {% endfor %}
            """,
            "my script.sh", "#!/bin/sh\nif true; then\n  \"$1\"\nfi\n");

    @TempDir
    private Path folder;

    static Stream<Named<UnaryOperator<String>>> forms() {
        return Stream.of(
                Named.of("clean", text -> text),
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("CR", text -> text.replace('\n', '\r')),
                Named.of("a byte-order mark", text -> "\ufeff" + text),
                Named.of("trailing spaces", text -> text.replace("\n", "  \n")),
                Named.of("empty lines", text -> text.replace("\n", "\n\n")),
                Named.of("no last line end", String::stripTrailing),
                Named.of(
                        "all of Notepad's",
                        text -> "\ufeff" + text.replace("\n", " \r\n").stripTrailing()));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void givesTheSameAnswer(UnaryOperator<String> form) throws IOException {
        Workspace project = new Workspace(folder.resolve("my project (1)"));
        PROJECT.forEach((name, text) -> project.write(name, form.apply(text)));
        Path answer = project.folder().resolve("answer");

        for (String hosts : List.of("my hosts.ini", "my hosts.yaml", "my outputs.json")) {
            Cli cli = Cli.run(
                    project.folder().resolve("my site.yaml"),
                    hosts.contains("outputs") ? "--outputs" : "-i",
                    project.folder().resolve(hosts),
                    "-e",
                    "@" + project.folder().resolve("my extras.json"));

            assertThat(cli.exitCode()).as(cli.out() + cli.err()).isZero();
            assertThat(Files.readString(answer)).isEqualTo("mlx5_0 18.0 Zürich 東\nmlx5_1 18.0 Zürich 東\n\n");
            Files.delete(answer);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shell: \"{{ lookup('file', 'job') }}\"",
                "{shell: \"{{ lookup('file', 'job') }}\", async: 60, poll: 1}",
                "raw: \"{{ lookup('file', 'job') }}\"",
                "copy: {src: job, dest: '{{ playbook_dir }}/.bashrc'}"
            })
    void aScriptThatKeepsItsCarriageReturnsGetsAWarning(String task) {
        Workspace project = new Workspace(folder);
        project.write("job", "a=1\r\nb=2\r\n");

        assertThat(project.runTasks("- " + task).err()).contains("Windows line ends (CRLF)");
    }

    @Test
    void aCommentThatIsPartOfAValueGetsAWarning() {
        Workspace project = new Workspace(folder);
        Path hosts = project.write("hosts.ini", "[all:vars]\nmtu=4092 # fine\nnote='a # b'\nfabric=ib0 # checked\n");

        Cli cli = project.runTasks("- debug: var=fabric", "-i", hosts);

        assertThat(cli.out()).contains("ib0 # checked");
        assertThat(cli.err().lines()).singleElement().asString().contains("hosts.ini:4", "part of this value");
    }
}
