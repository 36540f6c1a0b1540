package dev.fabricbench.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.UnreachableException;
import dev.fabricbench.remote.connection.UnreachableException.Step;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Has {@code ssh -G} read the configuration files, so that Include, Match and all else mean what they do to ssh. */
final class SshConfig {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private SshConfig() {}

    /** Returns every option's value for the endpoint, or nothing if ssh is not installed. */
    static Optional<SshOptions> resolve(SshEndpoint endpoint, Cancellation cancellation) {
        List<String> command = new ArrayList<>(List.of(endpoint.executable().orElse("ssh"), "-G", "-T"));
        command.addAll(endpoint.arguments());
        command.addAll(List.of("--", endpoint.address()));
        Process process;
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
        try {
            CompletableFuture<byte[]> complaints = Background.call(process.getErrorStream()::readAllBytes);
            CompletableFuture<byte[]> listing = Background.call(process.getInputStream()::readAllBytes);
            if (!Background.finishes(
                    CompletableFuture.allOf(complaints, listing, process.onExit()), LIMIT, cancellation)) {
                throw refused(endpoint, "it did not finish within " + LIMIT.toSeconds() + " s");
            }
            if (process.exitValue() != 0) {
                throw refused(
                        endpoint,
                        new String(complaints.join(), UTF_8)
                                .strip()
                                .lines()
                                .findFirst()
                                .orElse(""));
            }
            return Optional.of(SshOptions.ofListing(new String(listing.join(), UTF_8)));
        } finally {
            process.destroy();
        }
    }

    private static UnreachableException refused(SshEndpoint endpoint, String complaint) {
        return new UnreachableException(
                endpoint.host(),
                Step.RESOLVE,
                "ssh cannot read its settings: " + complaint,
                "Correct the ssh configuration file, or the host's ansible_ssh_common_args and ansible_ssh_extra_args.");
    }
}
