package dev.fabricbench.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** An SSH key that is made for one run, in a folder of its own that only this user can read. */
record RunKey(Path privateFile, String publicKey) {
    /** GitHub empties {@code RUNNER_TEMP} after each job, also on a machine that stays. */
    static RunKey create(Map<String, String> environment) {
        Path temporary = Path.of(environment.getOrDefault("RUNNER_TEMP", System.getProperty("java.io.tmpdir")));
        try {
            Path file = Files.createTempDirectory(temporary, "fabricbench-key")
                    .toAbsolutePath()
                    .resolve("id_ed25519");
            Process keygen = new ProcessBuilder(
                            "ssh-keygen",
                            "-q",
                            "-t",
                            "ed25519",
                            "-N",
                            "",
                            "-C",
                            "fabricbench-ci",
                            "-f",
                            file.toString())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(keygen.getInputStream().readAllBytes(), UTF_8);
            if (keygen.onExit().join().exitValue() != 0) {
                throw ProblemException.cannotStart("ssh-keygen failed: " + output.strip());
            }
            return new RunKey(file, Files.readString(Path.of(file + ".pub")).strip());
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot make the run's key, which needs OpenSSH's ssh-keygen and the"
                    + " folder " + temporary + ": " + e.getMessage());
        }
    }

    void delete() {
        privateFile.toFile().delete();
        new File(privateFile + ".pub").delete();
        privateFile.toFile().getParentFile().delete();
    }
}
