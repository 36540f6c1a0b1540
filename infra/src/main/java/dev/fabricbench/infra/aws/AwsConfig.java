package dev.fabricbench.infra.aws;

import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.config.Parser;
import dev.fabricbench.infra.config.Parsers;
import dev.fabricbench.infra.config.Settings;
import java.util.Optional;

/** The configuration of an {@link AwsCluster}, checked as far as it can be without asking AWS. */
public record AwsConfig(
        ClusterConfig cluster,
        NetworkConfig network,
        AccessConfig access,
        Capacity capacity,
        Optional<String> ami,
        int diskSizeGb,
        Optional<String> profile) {

    /** What the stack's subnet has addresses for. */
    private static final int MOST_NODES = 250;

    private static final String DEFAULT_SIZE = "g7e.12xlarge";
    private static final int DEFAULT_DISK_GB = 500;
    private static final ClusterConfig.Rules RULES = new ClusterConfig.Rules(
            Parsers.integer(1, MOST_NODES),
            Parsers.matching("[a-z][a-z0-9-]*\\.[a-z0-9-]+", "an instance type such as " + DEFAULT_SIZE),
            DEFAULT_SIZE,
            "ubuntu");

    /** What both IAM and a node's metadata take. Any other name fails the launch. */
    private static final String TAG_NAME = "(?!(?i:aws:)|\\.\\.?$|_index$)[\\w.:=+@-]{1,128}";

    /** IAM's rule, the strictest of the services in use. */
    private static final String TAG_VALUE = "[\\p{L}\\p{Z}\\p{N}_.:/=+@-]{0,256}";

    /** Reads every key, or throws with every mistake. */
    public static AwsConfig read(Settings settings) {
        settings.allow("aws:region");
        AwsConfig config = new AwsConfig(
                ClusterConfig.read(settings, RULES),
                NetworkConfig.read(settings),
                AccessConfig.read(settings),
                Capacity.read(settings),
                settings.optional("ami", id("ami")),
                settings.optional("diskSizeGb", Parsers.integer(8, 16384)).orElse(DEFAULT_DISK_GB),
                settings.optional("aws:profile", Parsers.text()));
        if (config.capacity.reserve() && config.cluster.ttl().isEmpty()) {
            settings.reject("reserveCapacity", "a reservation bills until it ends, so it needs a ttl.");
        }
        config.cluster.tags().forEach((name, value) -> checkTag(settings, name, value));
        settings.check();
        return config;
    }

    /** Names the type and its place. What is bound to either has this in its name, and is made anew with it. */
    String hardware() {
        return cluster.size() + "-" + network.subnetId().or(network::zone).orElse("any-zone");
    }

    /** The id of one kind of resource, such as {@code subnet}. */
    static Parser<String> id(String prefix) {
        return Parsers.matching(prefix + "-[0-9a-z]+", "an id such as " + prefix + "-0abc1234def567890");
    }

    private static void checkTag(Settings settings, String name, String value) {
        if (!name.matches(TAG_NAME) || !value.matches(TAG_VALUE)) {
            settings.reject(
                    "tags",
                    "AWS refuses '" + name + "'. A name has at most 128 of A-Z, a-z, 0-9 and _.:=+@-, and does not"
                            + " start with aws:. A value has at most 256, and may also have other letters, spaces and /.");
        }
    }
}
