package dev.fabricbench.bench.report;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Headless Chromium with an empty profile, kept off the network. */
final class Chromium {
    private Chromium() {}

    static String run(Path scratch, String... arguments) throws IOException {
        Exec chromium = Exec.of(
                Programs.onPath("chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Files.createTempDirectory(scratch, "profile"));
        // Chromium does not start as root with its sandbox.
        Exec startable = System.getProperty("user.name").equals("root") ? chromium.arguments("--no-sandbox") : chromium;
        return startable
                .arguments((Object[]) arguments)
                .limit(Duration.ofMinutes(3))
                .run()
                .assertSuccess()
                .stdout();
    }
}
