package dev.fabricbench.cli.module;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.module.node.Lines;
import dev.fabricbench.remote.connection.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the modules for packages, services and the kernel do, given what their programs print. */
class SystemDecisionsTest {
    private static final Path RECORDED = Path.of("src/test/resources/dev/fabricbench/cli/module/recorded");
    private static final List<String> PROGRAMS =
            List.of("apt-get", "dpkg-query", "dnf", "rpm", "systemctl", "sysctl", "modprobe");
    private static final String DNF_SUMMARY = "Transaction Summary\n=======\nInstall  2 Packages\n";

    private Tasks tasks;

    /** Each program is replaced by one that notes its arguments, and by default succeeds in silence. */
    @BeforeEach
    void replacePrograms(@TempDir Path folder) {
        tasks = new Tasks(folder);
        tasks.write("calls", "");
        for (String program : PROGRAMS) {
            Path script = tasks.write("bin/" + program, "#!/bin/sh\necho \"" + program + " $*\" >>\"$HOME/calls\"\n");
            assertThat(script.toFile().setExecutable(true)).isTrue();
        }
    }

    @Test
    void aptIsNotStartedForWhatIsInstalled() throws IOException {
        answer("dpkg-query", "*", recorded("dpkg-query"), 0);

        assertThat(
                        tasks.changes(
                                "- apt: {name: [bash, 'coreutils=9.*', 'bash:amd64', '']}\n- apt: {name: hello, state: absent}"))
                .isZero();
        assertThat(calls("apt-get")).isEmpty();
    }

    @Test
    void aptInstallsOnlyWhatIsMissing() throws IOException {
        answer("dpkg-query", "*", recorded("dpkg-query"), 0);
        answer("apt-get", "*", recorded("apt-install"), 0);

        assertThat(tasks.changes("- package: {name: [bash, hello], use: apt, install_recommends: false}"))
                .isOne();
        assertThat(tasks.changes("- apt: {name: hello, update_cache: true}", "--check"))
                .isOne();
        assertThat(calls("apt-get"))
                .satisfiesExactly(
                        real -> assertThat(real)
                                .endsWith("install -- hello")
                                .contains("Install-Recommends=false")
                                .doesNotContain("--simulate"),
                        check -> assertThat(check).contains("--simulate"));
    }

    @Test
    void aptsSummaryDecidesWhetherAnythingChanged() throws IOException {
        answer("dpkg-query", "*", recorded("dpkg-query"), 0);
        answer("apt-get", "*awk-no", recorded("apt-unknown"), 100);
        answer("apt-get", "*", recorded("apt-nothing"), 0);

        assertThat(tasks.changes("- apt: {name: bash, state: latest}\n- apt: {name: 'openssh-*', state: absent}"))
                .isZero();
        assertThat(calls("apt-get").get(1)).endsWith("remove -- openssh-client:amd64 openssh-server:amd64");
        assertThat(tasks.fail("- apt: {name: awk-no}")).contains("Unable to locate package awk-no");
    }

    @Test
    void dnfInstallsWhatIsMissingAndUpgradesTheRestOnRequest() throws IOException {
        answer("rpm", "*ucx", "", 1);
        answer("dnf", "*--assumeno*", DNF_SUMMARY, 1);
        answer("dnf", "*\\ install*", DNF_SUMMARY, 0);

        assertThat(tasks.changes("- yum: {name: bash}\n- dnf: {name: ucx, state: absent}"))
                .isZero();
        assertThat(tasks.changes("- dnf: {name: [bash, ucx]}", "--check")).isOne();
        assertThat(tasks.changes("- dnf: {name: [bash, ucx], state: latest, enablerepo: crb}"))
                .isOne();
        assertThat(calls("dnf"))
                .map(call -> call.replaceAll("--setopt\\S+ ", ""))
                .containsExactly(
                        "--assumeno install ucx",
                        "--enablerepo=crb --assumeyes install ucx",
                        "--enablerepo=crb --assumeyes upgrade bash");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            active   | enabled  | state: started, enabled: true  |
            inactive | disabled | state: started, enabled: true  | enable start
            failed   | enabled  | state: reloaded                | start
            active   | enabled  | state: restarted               | restart
            active   | enabled  | state: stopped, enabled: false | disable stop
            inactive | static   | state: stopped, enabled: true  |
            inactive | masked   | masked: false                  | unmask
            """)
    void systemdDoesWhatIsNeeded(String active, String enabled, String wanted, String verbs) throws IOException {
        answer("systemctl", "show*", "LoadState=loaded\nActiveState=" + active + "\n", 0);
        answer("systemctl", "is-enabled*", enabled + "\n", enabled.matches("enabled|static") ? 0 : 1);
        String task = "- systemd: {name: opensm, " + wanted + "}";

        assertThat(List.of(tasks.changes(task, "--check"), tasks.changes(task))).containsOnly(verbs == null ? 0 : 1);
        assertThat(calls("systemctl").stream()
                        .map(call -> call.replace(" -- opensm", ""))
                        .filter(verb -> !verb.matches("show|is-enabled")))
                .containsExactlyElementsOf(Lines.words(requireNonNullElse(verbs, "")));
    }

    @Test
    void aMissingServiceFails() throws IOException {
        answer("systemctl", "show*", "LoadState=not-found\nActiveState=inactive\n", 0);

        assertThat(tasks.fail("- service: {name: opensm, state: stopped, use: systemd}"))
                .contains("Could not find the requested service opensm");
    }

    @Test
    void sysctlWritesTheFileAndThenLoadsIt() throws IOException {
        Path file = tasks.write("sysctl.conf", "# mine\nlab.same = 1\nlab.other = 0\n");
        answer("sysctl", "*-n*", "1\n", 0);

        assertThat(tasks.changes("- sysctl: {name: lab.same, value: true, sysctl_file: ~/sysctl.conf}"))
                .isZero();
        assertThat(tasks.changes("- sysctl: {name: lab.other, value: 2, sysctl_file: ~/sysctl.conf, sysctl_set: true}"))
                .isOne();
        assertThat(file).hasContent("# mine\nlab.same = 1\nlab.other=2\n");
        assertThat(calls("sysctl")).endsWith("-w lab.other=2", "-p " + file);
    }

    @Test
    void modprobeLoadsOnlyWhatTheKernelLacks() throws IOException {
        Path lists =
                tasks.write("lists", "ib_core 450560 1 rdma_cm, Live 0x0\nkernel/drivers/infiniband/core/ib-umad.ko\n");
        assertThat(tasks.write("bin/cat", "#!/bin/sh\nexec /bin/cat '" + lists + "'\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();

        assertThat(
                        tasks.changes(
                                "- modprobe: {name: ib-core}\n- modprobe: {name: ib_umad}\n- modprobe: {name: rdma_cm, state: absent}"))
                .isZero();
        assertThat(tasks.changes(
                        "- modprobe: {name: ib_ipoib, params: a=1 b=2}\n- modprobe: {name: ib_core, state: absent}"))
                .isEqualTo(2);
        assertThat(calls("modprobe")).containsExactly("-- ib_ipoib a=1 b=2", "--remove -- ib_core");
    }

    private void answer(String program, String arguments, String output, int exitCode) throws IOException {
        String rule = "case $* in " + arguments + ") printf %s " + ShellWords.quote(output) + "; exit " + exitCode
                + ";; esac\n";
        tasks.write("bin/" + program, Files.readString(tasks.folder().resolve("bin/" + program)) + rule);
    }

    private List<String> calls(String program) throws IOException {
        return Files.readAllLines(tasks.folder().resolve("calls")).stream()
                .filter(call -> call.startsWith(program + " "))
                .map(call -> call.substring(program.length() + 1))
                .toList();
    }

    private static String recorded(String name) throws IOException {
        return Files.readString(RECORDED.resolve(name + ".txt"));
    }
}
