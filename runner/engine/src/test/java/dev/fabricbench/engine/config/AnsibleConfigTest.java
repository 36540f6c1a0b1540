package dev.fabricbench.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LowerChars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnsibleConfigTest {
    @TempDir
    private Path folder;

    private AnsibleConfig read(String text, String... environment) throws IOException {
        Files.writeString(folder.resolve("ansible.cfg"), text);
        return in(folder, environment);
    }

    private AnsibleConfig in(Path directory, String... environment) {
        Map<String, String> variables =
                new HashMap<>(Map.of("HOME", folder.resolve("home").toString()));
        Stream.of(environment).map(pair -> pair.split("=", 2)).forEach(pair -> variables.put(pair[0], pair[1]));
        return new AnsibleConfig(variables, directory);
    }

    @Test
    void takesTheNamedFileThenTheFoldersThenTheUsers() throws IOException {
        Path home = Files.createDirectory(folder.resolve("home"));
        Path named = Files.createDirectory(folder.resolve("named"));
        Files.writeString(home.resolve(".ansible.cfg"), "[defaults]\nforks = 1\ninventory = hosts\n");
        Files.writeString(named.resolve("ansible.cfg"), "[defaults]\nforks = 3\n");

        assertThat(in(folder).forks()).contains(1);
        assertThat(in(folder).hasOnlyGlobalInventory()).isTrue();
        assertThat(in(folder, "ANSIBLE_INVENTORY=hosts").hasOnlyGlobalInventory())
                .isFalse();
        assertThat(read("[defaults]\nforks = 2\n").forks()).contains(2);
        assertThat(in(folder).inventory()).isEmpty();
        assertThat(in(folder, "ANSIBLE_CONFIG=named").forks()).contains(3);
        assertThat(in(folder, "ANSIBLE_CONFIG=missing.cfg").forks()).contains(2);
        assertThat(in(folder, "ANSIBLE_CONFIG=named", "ANSIBLE_FORKS=4").forks())
                .contains(4);
    }

    @Test
    void passesOverAFolderThatAnyoneMayWriteTo() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));

        AnsibleConfig config = read("[defaults]\nforks = 2\n");

        assertThat(config.forks()).isEmpty();
        assertThat(config.warnings()).singleElement().asString().contains("anyone may write");
    }

    @Test
    void pathsAreRelativeToTheFileOrElseToTheWorkingDirectory() throws IOException {
        Path site = Files.createDirectory(folder.resolve("site"));
        Files.writeString(
                site.resolve("a.cfg"), "[defaults]\nroles_path = roles:~/shared:$EXTRA/r\ninventory = a, ../b\n");

        AnsibleConfig config = in(folder, "ANSIBLE_CONFIG=site/a.cfg", "EXTRA=/opt", "ANSIBLE_PRIVATE_KEY_FILE=key");

        assertThat(config.rolesPath())
                .containsExactly(site.resolve("roles"), folder.resolve("home/shared"), Path.of("/opt/r"));
        assertThat(config.inventory()).containsExactly(site + "/a", folder + "/b");
        assertThat(config.login()).containsEntry("ansible_ssh_private_key_file", folder + "/key");
    }

    @Test
    void readsTheFileAsPeopleSaveIt() throws IOException {
        AnsibleConfig config = read(
                "\ufeff# site\r\n[defaults] ; main\r\nRemote_User: 'ops' ; who\r\n\r\n[ssh_connection]\r\nssh_args = -C\r\n  -o ForwardAgent=yes\r\n");

        config.requireSupported();
        assertThat(config.login())
                .isEqualTo(Map.of(
                        "ansible_user",
                        "ops",
                        "ansible_ssh_args",
                        ShellWords.join(List.of("-C", "-o", "ForwardAgent=yes"))));
    }

    @Test
    void passesOverSpeedAndLooksAndWhatHappensAnyway() throws IOException {
        AnsibleConfig config = read("""
                [defaults]
                stdout_callback = yaml
                fact_caching = jsonfile
                interpreter_python = auto_silent
                retry_files_enabled = False
                hash_behaviour = replace
                private_role_vars = no
                vault_password_file =
                strategy = mitogen_linear
                [privilege_escalation]
                become_method = sudo
                become_flags = -H -S
                [ssh_connection]
                pipelining = True
                """);

        config.requireSupported();
        assertThat(config.warnings()).isEmpty();
        assertThat(config.keywords()).isEqualTo(Map.of(Keyword.STRATEGY, "linear"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [defaults]⏎hash_behaviour = merge            | :2: 'hash_behaviour' would change
            [defaults]⏎vault_password_file = pass        | :2: 'vault_password_file' would change
            [defaults]⏎private_role_vars = Yes           | :2: 'private_role_vars' would change
            [privilege_escalation]⏎become_method = su    | :2: 'become_method' would change
            [privilege_escalation]⏎become_flags = -H -s  | :2: 'become_flags' would change
            [defaults]⏎strategy = host_pinned            | :2: 'strategy' is not supported
            [defaults]⏎no_log = True # secrets           | A comment after a value starts with
            [defaults]⏎forks = 0                         | :2: 'forks' must be a whole number above 0
            [defaults]⏎forks = 1⏎forks = 2               | :3: 'forks' is set twice
            forks = 1                                    | :1: a setting needs a section
            """)
    void refusesByName(String text, String message) throws IOException {
        AnsibleConfig config = read(text.replace("⏎", "\n"));

        assertThatThrownBy(config::requireSupported).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-C -o StrictHostKeyChecking=no",
                "-oUserKnownHostsFile=/dev/null -C",
                "-C -o \"stricthostkeychecking off\"",
                "-Co StrictHostKeyChecking=no",
                "-CoStrictHostKeyChecking=no"
            })
    void hostKeysStayChecked(String arguments) throws IOException {
        AnsibleConfig config = read("[defaults]\nhost_key_checking = False\n[ssh_connection]\nssh_args = " + arguments);

        assertThat(config.login()).isEqualTo(Map.of("ansible_ssh_args", "-C"));
        assertThat(config.warnings()).hasSize(2).allMatch(warning -> warning.contains("checking of host keys"));
    }

    @Property(seed = "18", tries = 300)
    void settingsReadTheSameHoweverTheyAreSpelled(
            @ForAll @Size(max = 5)
                    Map<
                                    @LowerChars @StringLength(min = 1, max = 8) String,
                                    @Chars({'a', '=', ':', '#', '/', '[', ']', '%'}) @StringLength(max = 12) String>
                            settings,
            @ForAll Random random) {
        String end = pick(random, "\n", "\r\n");
        String indent = pick(random, "", "  ", "\t");
        StringBuilder text = new StringBuilder(
                pick(random, "", end, "# site" + end) + "[s]" + pick(random, "", " ", " ; all") + end);
        settings.forEach((key, value) -> text.append(pick(random, "", end, "; a = b" + end, "   # a = b" + end))
                .append(indent + pick(random, key, key.toUpperCase(Locale.ROOT)))
                .append(pick(random, "=", " = ", ": ", "\t=\t", "\u00a0=\u00a0") + value)
                .append(pick(random, "", "  ", " ; why") + end));

        Map<String, String> read = new HashMap<>();
        ConfigFile.parse(text.toString(), "cfg").values().forEach(value -> read.put(value.name(), value.text()));

        assertThat(read).isEqualTo(settings);
    }

    @Test
    void aValueOfAMillionLinesIsReadAndAFilePastTheLimitRefused() throws IOException {
        assertThat(read("[tags]\nrun = a,\n" + " b,\n".repeat(1_000_000)).tags())
                .hasSize(1_000_001);
        assertThatThrownBy(
                        read("[privilege_escalation]\nbecome_flags = " + "-H ".repeat(100_000) + "-i")
                                ::requireSupported)
                .hasMessageContaining("'become_flags' would change");
        assertThatThrownBy(read("[defaults]\n" + "#".repeat(TextFiles.MAX_BYTES))::requireSupported)
                .hasMessageContaining("limit of 16 MiB");
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Property(seed = "18", tries = 500)
    void anyTextIsReadOrRefusedWithItsLine(
            @ForAll
                    @Chars({'[', ']', '=', ':', ';', '#', ' ', '\t', '\n', '\r', 'a', '"', '\u00a0'})
                    @StringLength(max = 40)
                    String text) {
        try {
            assertThat(ConfigFile.parse("[s]\n" + text, "cfg"))
                    .allSatisfy((key, value) -> assertThat(key).endsWith("." + value.name()));
        } catch (ProblemException e) {
            assertThat(e.getMessage()).matches("(?s)cfg:\\d+: .*");
        }
    }
}
