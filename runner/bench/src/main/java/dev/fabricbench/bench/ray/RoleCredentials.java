package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Access to S3 for kvikio, which ignores instance roles. Each node fetches its own keys, and they never leave it. */
public final class RoleCredentials {

    private static final String EC2_ENDPOINT = "http://169.254.169.254";
    private static final HelperScript WITH_ROLE = HelperScript.of(RoleCredentials.class, "with-role.sh");

    private RoleCredentials() {}

    /** The words before a command that reads S3. There are none off AWS, or if the task brings keys of its own. */
    public static List<String> wrapper(RemoteHost host) {
        if (host.environment().containsKey("AWS_ACCESS_KEY_ID")) {
            return List.of();
        }
        return endpoint(host).map(WITH_ROLE::words).orElse(List.of());
    }

    public static Map<String, String> region(RemoteHost host) {
        return host.settings()
                .step()
                .s3Region()
                .or(() -> host.settings().region().filter(any -> host.settings().onAws()))
                .map(region -> Map.of("AWS_REGION", region, "AWS_DEFAULT_REGION", region))
                .orElse(Map.of());
    }

    private static Optional<String> endpoint(RemoteHost host) {
        Optional<String> given = host.settings().step().awsMetadataEndpoint();
        if (given.isPresent() && !given.get().matches("https?://\\S+")) {
            throw ProblemException.failed(
                    "aws_metadata_endpoint must be a URL such as http://HOST:PORT, not '" + given.get() + "'.");
        }
        return given.or(
                () -> Optional.of(EC2_ENDPOINT).filter(any -> host.settings().onAws()));
    }
}
