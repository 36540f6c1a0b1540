package dev.fabricbench.cli.stack;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An SSH key that we made, in a folder of its own that only this user can read. */
public record SshKey(Path privateFile, String publicKey) {
    /** For one run. GitHub empties {@code RUNNER_TEMP} after each job, also on a machine that stays. */
    public static SshKey temporary(Map<String, String> environment) {
        Path temporary = Path.of(environment.getOrDefault("RUNNER_TEMP", System.getProperty("java.io.tmpdir")));
        try {
            return in(Files.createTempDirectory(temporary, "fabricbench-key"), "fabricbench-ci");
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot make the run's key in the folder " + temporary + ": " + e);
        }
    }

    /** The key in a folder, which is made if it is not there. */
    public static SshKey in(Path folder, String comment) {
        Path file = folder.toAbsolutePath().resolve("id_ed25519");
        if (!Files.exists(file)) {
            keygen("-q", "-t", "ed25519", "-N", "", "-C", comment, "-f", file.toString());
        }
        return new SshKey(file, keygen("-y", "-P", "", "-f", file.toString()));
    }

    /** The stack's keys that let it log in. */
    public Map<String, String> configuration() {
        return Map.of("sshPublicKey", publicKey, "sshPrivateKeyFile", privateFile.toString());
    }

    public void delete() {
        privateFile.toFile().delete();
        new File(privateFile + ".pub").delete();
        privateFile.toFile().getParentFile().delete();
    }

    private static String keygen(String... arguments) {
        LocalProgram.Answer answer = LocalProgram.find("ssh-keygen")
                .orElseThrow(
                        () -> ProblemException.cannotStart("`ssh-keygen` is not on PATH; install OpenSSH's client."))
                .ask(List.of(arguments));
        if (!answer.succeeded()) {
            throw ProblemException.cannotStart(
                    "ssh-keygen failed: " + answer.errors().strip());
        }
        return answer.output().strip();
    }
}
