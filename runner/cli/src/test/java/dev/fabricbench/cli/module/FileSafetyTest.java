package dev.fabricbench.cli.module;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fabricbench.cli.Cli;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the file and command modules promise beyond Ansible's behaviour, which the conformance cases cover. */
class FileSafetyTest {
    private Path here;
    private Tasks tasks;

    @BeforeEach
    void createFolder(@TempDir Path folder) {
        here = folder;
        tasks = new Tasks(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300, 3_000_000})
    void bytesAndOddNamesSurviveCopyAndFetch(int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        Files.write(here.resolve("source"), bytes);
        String both = """
                - copy: {src: source, dest: "{{ here }}/-a 'b' $(c)\\n*"}
                - fetch: {src: "{{ here }}/-a 'b' $(c)\\n*", dest: back, flat: true}
                """;

        assertThat(tasks.changes(both)).isEqualTo(2);
        assertThat(tasks.changes(both)).isZero();
        assertThat(here.resolve("back")).hasBinaryContent(bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{src: '/../..{{ here }}/site.yaml', dest: results}",
                "{src: '{{ here }}/site.yaml', dest: 'results/{{ name_from_node }}', flat: true}",
                "{src: '{{ here }}/..', dest: results/, flat: true}"
            })
    void fetchStaysInItsFolder(String arguments) {
        assertThat(tasks.fail("- fetch: " + arguments, "-e", "name_from_node=../escaped"))
                .containsAnyOf("would lead out of", "has '..' inside it");
        assertThat(here.toFile().list()).containsExactly("site.yaml");
    }

    @Test
    void aScriptSavedOnWindowsRunsWithAWarning() {
        tasks.write("job.sh", "\ufeff#!/bin/sh\r\necho done > \"$1\"\r\n");

        assertThat(tasks.succeed("- script: job.sh {{ here }}/ran")).contains("CRLF");
        assertThat(here.resolve("ran")).content().isEqualTo("done\n");
        assertThat(here).isDirectoryNotContaining("glob:**/.fabricbench-*");
    }

    @Test
    void copyWarnsAboutSuchAScriptAndKeepsItsBytes() {
        Path script = tasks.write("job", "#!/bin/sh\r\ntrue\r\n");

        assertThat(tasks.succeed("- copy: {src: job, dest: '{{ here }}/sent'}")).contains("CRLF");
        assertThat(here.resolve("sent")).hasSameBinaryContentAs(script);
    }

    @Test
    void hostsThatEditOneFileLoseNoLine() throws IOException {
        Path playbook = tasks.write("site.yaml", """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - lineinfile: {path: "{{ playbook_dir }}/shared", line: "{{ inventory_hostname }}", create: true}
                """);

        Cli cli = Cli.run(playbook, "-i", "a,b,c,d,e,f,g,h", "-c", "local");

        assertThat(Files.readAllLines(here.resolve("shared")))
                .as(cli.out())
                .containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f", "g", "h");
        assertThat(here.toFile().list()).containsExactlyInAnyOrder("site.yaml", "shared");
    }

    @Test
    void aRejectedFileLeavesTheOldOneAndNoTrace() {
        tasks.write("conf", "good\n");

        assertThat(tasks.fail("- copy: {content: bad, dest: '{{ here }}/conf', validate: grep good %s, backup: true}"))
                .contains("failed to validate");
        assertThat(here.resolve("conf")).hasContent("good");
        assertThat(here.toFile().list()).containsExactlyInAnyOrder("site.yaml", "conf");
    }

    @Test
    void checkModeShowsTheDifferenceAndChangesNothing() {
        tasks.write("conf", "old\n");

        String output = tasks.succeed("""
                - copy: {content: "copied\\n", dest: "{{ here }}/conf", backup: true}
                - lineinfile: {path: "{{ here }}/conf", line: added}
                - file: {path: "{{ here }}/conf", mode: "0604"}
                - file: {path: "{{ here }}/conf", state: absent}
                - file: {path: "{{ here }}/link", src: conf, state: link}
                - file: {path: "{{ here }}/touched", state: touch}
                - copy: {src: conf, dest: "{{ here }}/new/folder/"}
                """, "--check", "--diff");

        assertThat(output).contains("-old", "+copied", "+added", "+mode: 0604", "+state: absent", "changed=7");
        assertThat(here.resolve("conf")).hasContent("old");
        assertThat(here.toFile().list()).containsExactlyInAnyOrder("site.yaml", "conf");
    }

    /** Ansible's atomic_move keeps them, by shutil.copystat. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "copy: {dest: ~/conf, content: new}",
                "copy: {dest: ~/conf, content: new, mode: '0660'}",
                "lineinfile: {path: ~/conf, line: new}"
            })
    void aReplacedFileKeepsItsAclAndExtendedAttributes(String task) throws IOException {
        Path file = tasks.write("conf", "old\n");
        assumeTrue(
                Exec.of(Programs.onPath("setfacl"), "-m", "u:4321:rw", file)
                                .run()
                                .exit()
                        == 0,
                "no ACLs here");
        Files.setAttribute(file, "user:origin", "site".getBytes(ISO_8859_1));

        assertThat(tasks.changes("- " + task)).isEqualTo(1);

        assertThat(Exec.of("getfacl", "-n", file).run().stdout().lines()).contains("user:4321:rw-", "group::r--");
        assertThat((byte[]) Files.getAttribute(file, "user:origin"))
                .asString(ISO_8859_1)
                .isEqualTo("site");
    }

    @Test
    void aBackupHoldsTheOldText() {
        tasks.write("conf", "old\n");

        tasks.succeed("""
                - {replace: {path: ~/conf, regexp: old, replace: new, backup: true}, register: edit}
                - {slurp: {src: "{{ edit.backup_file }}"}, register: backup}
                - assert: {that: "backup.content | b64decode | trim == 'old'"}
                """);
        assertThat(here.resolve("conf")).hasContent("new");
    }

    @Test
    void aFileInAnotherEncodingIsRefusedUntilItIsNamed() throws IOException {
        Files.writeString(here.resolve("conf"), "caf\u00e9\n", ISO_8859_1);

        assertThat(tasks.fail("- lineinfile: {path: ~/conf, line: x}")).contains("is not UTF-8 text");
        tasks.succeed("- lineinfile: {path: ~/conf, line: x, encoding: latin-1}");
        assertThat(here.resolve("conf")).content(ISO_8859_1).isEqualTo("caf\u00e9\nx\n");
    }

    @Test
    void whatIsPastALimitIsNeverTakenForTheWhole() {
        String output = tasks.fail("""
                - {command: head -c 17000000 /dev/zero, register: flood}
                - assert: {that: [flood.rc == 0, flood.stdout is undefined]}
                - command: truncate -s 1G ~/large
                - slurp: {src: ~/large}
                """);

        assertThat(output).contains("limit of 16 MiB", "limit of 32 MiB");
    }

    @Test
    void aBackgroundJobIsStoppedAtItsLimit() throws IOException {
        assertThat(tasks.fail("- {shell: 'sleep 600 & echo $! > ~/pid; wait', async: 3, poll: 1}"))
                .contains("did not complete");

        long pid = Long.parseLong(Files.readString(here.resolve("pid")).strip());
        await().until(() -> ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isEmpty());
        assertThat(here.resolve(".ansible_async")).isEmptyDirectory();
    }
}
