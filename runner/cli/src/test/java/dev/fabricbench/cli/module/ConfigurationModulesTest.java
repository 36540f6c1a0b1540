package dev.fabricbench.cli.module;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Modules that keep an entry in a configuration file. The expected texts were made by hand. */
class ConfigurationModulesTest {
    private static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

    private Path file;
    private Tasks tasks;

    @BeforeEach
    void createFolder(@TempDir Path folder) {
        tasks = new Tasks(folder);
        file = folder.resolve("file.repo");
    }

    @Test
    void iniFile() {
        assertEdit("[a]\n; x = 0\ny=1\ny=2\n\n[b]\nz=1\n", """
                - ini_file: {path: FILE, section: a, option: x, value: 5}
                - ini_file: {path: FILE, section: a, option: y, values: [2, 3]}
                - ini_file: {path: FILE, section: a, option: flag, allow_no_value: true}
                - ini_file: {path: FILE, section: b, state: absent}
                - ini_file: {path: FILE, section: c, option: k, value: v, no_extra_spaces: true}
                """, "[a]\nx = 5\ny = 3\ny = 2\nflag\n\n[c]\nk=v\n");
    }

    @Test
    void pamLimits() {
        assertEdit(
                "# limits\n*  soft  nofile  65536\n* hard memlock 64\n",
                """
                - pam_limits: {dest: FILE, domain: "*", limit_type: soft, limit_item: nofile, value: 1024, use_max: true}
                - pam_limits: {dest: FILE, domain: "*", limit_type: hard, limit_item: memlock, value: unlimited, use_max: true}
                """,
                "# limits\n*  soft  nofile  65536\n*\thard\tmemlock\tunlimited\n");
    }

    @Test
    void fstab() {
        assertEdit(
                "/dev/a  /  ext4  defaults\n/dev/b /old xfs defaults 0 0\n",
                """
                - mount: {fstab: FILE, path: /, src: /dev/a, fstype: ext4, state: present}
                - mount: {fstab: FILE, path: /old, state: absent_from_fstab}
                - mount: {fstab: FILE, path: /my data, src: "nfs:/x", fstype: nfs, opts: ro, boot: false, state: present}
                """,
                "/dev/a  /  ext4  defaults\nnfs:/x /my\\040data nfs ro,noauto 0 0\n");
    }

    @Test
    void yumRepository() {
        assertEdit("[old]\nname = Old\n", """
                - yum_repository: {reposdir: "{{ here }}", file: file, name: old, state: absent}
                - yum_repository: {reposdir: "{{ here }}", file: file, name: hpc, description: HPC, baseurl: [file:///a, file:///b], gpgcheck: false}
                """, "[hpc]\nbaseurl = file:///a\n\tfile:///b\ngpgcheck = 0\nname = HPC\n\n");
    }

    @Test
    void authorizedKeys() {
        assertEdit(
                "# mine\n" + KEY + "B old\r\ncommand=\"a ssh-rsa b\" " + KEY + "C gone\n",
                """
                - authorized_key: {user: USER, path: FILE, manage_dir: false, key: "KEYB new\\r\\n", key_options: no-pty}
                - authorized_key: {user: USER, path: FILE, key: KEYC, state: absent}
                """.replace("USER", System.getProperty("user.name")).replace("KEY", KEY),
                "# mine\nno-pty " + KEY + "B new\n");
    }

    @Test
    void sshFindsAHashedKnownHost() {
        String task = "- known_hosts: {path: '" + file + "', name: node1, key: node1 " + KEY + "B, hash_host: true}";

        assertThat(List.of(tasks.changes(task), tasks.changes(task))).containsExactly(1, 0);
        assertThat(Exec.of("ssh-keygen", "-F", "node1", "-f", file)
                        .run()
                        .assertSuccess()
                        .stdout())
                .contains("|1|", KEY);
        tasks.succeed("- known_hosts: {path: '" + file + "', name: node1, state: absent}");
        assertThat(file).isEmptyFile();
    }

    private void assertEdit(String before, String written, String after) {
        tasks.write("file.repo", before);
        String list = written.replace("FILE", "'" + file + "'");

        assertThat(tasks.changes(list, "--check")).isPositive();
        assertThat(file).content().isEqualTo(before);
        tasks.succeed(list);
        assertThat(file).content().isEqualTo(after);
        assertThat(tasks.changes(list)).isZero();
    }
}
