package dev.fabricbench.cli.benchmark;

import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One lab for the tests of a class, each of which must leave it idle. */
abstract class SharedLab {
    static TestLab lab;

    LabRun run;

    @BeforeAll
    static void requirePrograms() {
        Programs.onPath("ucx_perftest");
    }

    @BeforeEach
    void newRun(@TempDir Path folder) throws IOException {
        run = LabRun.in(lab, folder);
    }

    @AfterEach
    void nothingIsLeft() {
        lab.assertIdle();
    }

    @AfterAll
    static void takeDown() {
        if (lab != null) {
            lab.close();
            lab = null;
        }
    }

    /** Waits for a node's one process of that name to be moving data, and returns its id. */
    static String awaitBusy(String node, String program) {
        String sent = "cat /sys/class/net/ib0/statistics/rx_bytes";
        long before = Long.parseLong(lab.output(node, sent));
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> Long.parseLong(lab.output(node, sent)) > before + 2_000_000);
        return lab.output(node, "ps -o pid= -C " + program);
    }
}
