package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under root, these run as nobody. */
class OrdinaryUserIT {
    private Path home;
    private Path folder;

    @BeforeEach
    void copyClasses(@TempDir Path temporary) throws URISyntaxException {
        TestLab.assumeLinux();
        home = temporary;
        folder = home.resolve("my lab");
        Stream.of(System.getProperty("java.class.path").split(":"))
                .filter(entry -> Files.isDirectory(Path.of(entry)))
                .forEach(classes ->
                        Exec.of("cp", "-R", classes + "/.", home).run().assertSuccess());
        Path lab = Path.of(
                Lab.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        if (Files.isRegularFile(lab)) {
            Exec.of(Programs.onPath("unzip"), "-qo", lab, "-d", home).run().assertSuccess();
        }
        Exec.of("chmod", "-R", "a+rwX", home).run().assertSuccess();
    }

    @Test
    void getsAWholeLabAndRemovesIt() {
        Programs.onPath("nft");
        owner("up").assertSuccess();
        List<ProcessHandle> processes = TestLab.processesIn(folder);
        try {
            assertThat(onNode2("hostname; id -un; sudo id -un").assertSuccess().stdout())
                    .isEqualTo("node2\nlab\nroot\n");
            assertThat(onNode2("sudo nft add table inet mine && sudo nft list tables && tc qdisc show dev ib0")
                            .stdout())
                    .contains("table inet mine", "rate 200Mbit");
            assertThat(onNode2("sudo sh -c 'echo kept >>/etc/hosts' && ssh-keyscan -T 60 node1-ib")
                            .stdout())
                    .contains("ssh-ed25519");

            onNode2("touch /run/first-boot && sudo reboot");

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> onNode2("! test -e /run/first-boot && grep kept /etc/hosts")
                            .assertSuccess());
        } finally {
            owner("down").assertSuccess();
        }
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
        assertThat(folder).doesNotExist();
    }

    @Test
    void cannotHaveRealUsers() {
        assertThat(owner("real-users").assertExit(1).stderr()).contains("only root can start a lab with real users");
        assertThat(folder).doesNotExist();
    }

    private Exec.Result owner(String verb) {
        return asOrdinaryUser(Project.JAVA, "-XX:-UsePerfData", "-cp", home, LabOwner.class.getName(), verb, folder);
    }

    private Exec.Result onNode2(String command) {
        return asOrdinaryUser("ssh", "-F", new LabFiles(folder).sshConfig(), "node2", command);
    }

    private Exec.Result asOrdinaryUser(Object... command) {
        Exec prefix = new UnixSystem().getUid() == 0
                ? Exec.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                : Exec.of();
        return prefix.arguments(command)
                .directory(home)
                .environment("HOME", home)
                .run();
    }
}
