package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabLifeIT {
    @TempDir
    Path folder;

    @BeforeAll
    static void needsLinux() {
        TestLab.assumeLinux();
    }

    @Test
    void downRemovesOnlyWhatUpWrote() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        List<ProcessHandle> processes;
        try (Lab lab = Lab.up(LabSpec.of(1), folder)) {
            processes = TestLab.processesIn(lab.files().folder());
            assertThatThrownBy(() -> Lab.up(LabSpec.of(1), folder)).hasMessageContaining("already holds a lab");
        }

        assertThat(processes).noneMatch(ProcessHandle::isAlive);
        assertThat(folder.toFile().listFiles()).containsExactly(notes.toFile());
    }

    @Test
    void anUnmarkedFolderIsNeitherOverwrittenNorRemoved() throws IOException {
        Path inventory = Files.writeString(folder.resolve("inventory.ini"), "production");

        assertThatThrownBy(() -> Lab.up(LabSpec.of(1), folder)).hasMessageContaining("would overwrite " + inventory);
        assertThatThrownBy(() -> Lab.down(folder)).hasMessageContaining("nothing was removed");
        assertThat(inventory).hasContent("production");
    }

    @Test
    void aTemporaryLabGoesWithAnOwnerThatIsKilled() {
        Exec owner = Exec.of(
                Project.JAVA, "-cp", System.getProperty("java.class.path"), LabOwner.class.getName(), "temporary");
        try (Exec.Running running = owner.start()) {
            running.awaitOutput(" is up");
            Path labFolder = Path.of(running.output().replace(" is up\n", ""));
            List<ProcessHandle> processes = TestLab.processesIn(labFolder);

            running.signal("KILL");

            awaitGone(labFolder, processes);
        }
    }

    @Test
    void aLabRemovesItselfAtItsDeadline() {
        try (Lab lab = Lab.temporary(LabSpec.of(1))) {
            List<ProcessHandle> processes = TestLab.processesIn(lab.files().folder());

            Lab.setDeadline(lab.files().folder(), Optional.of(Instant.now()));

            awaitGone(lab.files().folder(), processes);
        }
    }

    @Test
    void nodesCanShareTheirHomeAndSeeIntelMpi() throws IOException {
        Path imb = Programs.conda("impi", "IMB-MPI1");
        try (TestLab lab = TestLab.start(LabSpec.of(2).withSharedHome())) {
            lab.output("node1", "echo shared >note; touch /tmp/private");

            assertThat(lab.output("node2", "cat note; ls /tmp; ls '" + imb + "'"))
                    .contains("shared", "IMB-MPI1")
                    .doesNotContain("private");
            assertThat(Files.readAllLines(lab.inventory()))
                    .contains(
                            "target=lab",
                            "fabricbench_managed=True",
                            "mpi_home=" + imb.getParent().getParent());
        }
    }

    private static void awaitGone(Path folder, List<ProcessHandle> processes) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(folder).doesNotExist());
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
    }
}
