package dev.fabricbench.infra.config;

import com.pulumi.deployment.Deployment;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The keys that mean the same on every cloud. */
public record ClusterConfig(
        int nodes,
        String size,
        String sshUser,
        Optional<Path> sshPrivateKeyFile,
        Optional<Ttl> ttl,
        Optional<BigDecimal> hourlyPrice,
        Map<String, String> tags,
        PreflightMode preflight) {

    /** Starts the name of every tag that the stack sets itself. */
    public static final String TAG_PREFIX = "fabricbench-";

    /** The tag that holds {@code project/stack}. */
    public static final String STACK_TAG = TAG_PREFIX + "stack";

    /** What one cloud allows for these keys, and what it assumes without them. */
    public record Rules(Parser<Integer> nodes, Parser<String> size, String defaultSize, String defaultUser) {}

    /** The user's tags, and one that names the running stack, to find its resources without Pulumi. */
    public Map<String, String> resourceTags() {
        Map<String, String> all = new TreeMap<>(tags);
        all.put(STACK_TAG, stackTag());
        return all;
    }

    /** The value of {@link #STACK_TAG} for the running stack. */
    public static String stackTag() {
        Deployment deployment = Deployment.getInstance();
        return deployment.getProjectName() + "/" + deployment.getStackName();
    }

    /** Reads the keys. The result may be used once {@link Settings#check()} has passed. */
    public static ClusterConfig read(Settings settings, Rules rules) {
        int nodes = settings.optional("nodes", rules.nodes()).orElse(2);
        return new ClusterConfig(
                nodes,
                settings.optional("size", rules.size()).orElse(rules.defaultSize()),
                settings.optional("sshUser", Parsers.matching("[a-z_][a-z0-9_-]{0,31}", "a Linux user name"))
                        .orElse(rules.defaultUser()),
                readPrivateKeyFile(settings),
                readTtl(settings, nodes),
                settings.optional("hourlyPrice", Parsers.price()),
                readTags(settings),
                settings.optional("preflight", PreflightMode::parse).orElse(PreflightMode.REFUSE));
    }

    private static Optional<Ttl> readTtl(Settings settings, int nodes) {
        String advice = "Say how long the nodes may run, such as 6h, or none for no limit on the cost.";
        Optional<Optional<Ttl>> ttl =
                nodes == 0 ? settings.optional("ttl", Ttl::parse) : settings.required("ttl", Ttl::parse, advice);
        return ttl.flatMap(Function.identity());
    }

    private static Optional<Path> readPrivateKeyFile(Settings settings) {
        String key = "sshPrivateKeyFile";
        Optional<Path> file = settings.optional(key, ClusterConfig::privateKeyFile);
        // Only a warning: a preview in a pipeline has no key, and needs none.
        file.filter(path -> !Files.isRegularFile(path))
                .ifPresent(path -> settings.warn(key, path + " is not a file here; the runner needs it."));
        return file;
    }

    private static Path privateKeyFile(String text) {
        if (text.contains("PRIVATE KEY")) {
            throw new InvalidValueException(
                    "this is the key itself; keep it out of the stack's file, and give its path.");
        }
        if (text.endsWith(".pub")) {
            throw new InvalidValueException("this is the public half. Give the path without .pub.");
        }
        return Parsers.path().parse(text);
    }

    private static Map<String, String> readTags(Settings settings) {
        Map<String, String> tags =
                settings.optional("tags", Parsers.mapping("{team: hpc}")).orElse(Map.of());
        tags.keySet().stream()
                .filter(name -> name.startsWith(TAG_PREFIX))
                .forEach(name -> settings.reject(
                        "tags", "'" + name + "' starts with " + TAG_PREFIX + ", which the stack keeps for its own."));
        return tags;
    }
}
