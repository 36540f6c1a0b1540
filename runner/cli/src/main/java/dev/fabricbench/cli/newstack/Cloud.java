package dev.fabricbench.cli.newstack;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A cloud, and what a new stack on it starts with. */
public enum Cloud {
    AZURE("azure-native:location", "eastus", "Standard_HB176-24rs_v4", "imb", Map.of()),
    // With the provider's own 25 retries, a zone that has no capacity is tried for most of an hour.
    AWS("aws:region", "us-east-2", "g7e.12xlarge", "ucx-perftest", Map.of("aws:maxRetries", "7"));

    private final String regionKey;
    private final String region;
    private final String size;
    private final String firstPlaybook;

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    private final Map<String, String> providerKeys;

    Cloud(String regionKey, String region, String size, String firstPlaybook, Map<String, String> providerKeys) {
        this.regionKey = regionKey;
        this.region = region;
        this.size = size;
        this.firstPlaybook = firstPlaybook;
        this.providerKeys = providerKeys;
    }

    /** The value of the key {@code target}, and the stack's usual name. */
    public String target() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String regionKey() {
        return regionKey;
    }

    String firstPlaybook() {
        return firstPlaybook;
    }

    /** The keys of its example stack. */
    Map<String, String> defaults() {
        Map<String, String> keys = new TreeMap<>(providerKeys);
        keys.putAll(Map.of("target", target(), regionKey, region, "size", size, "nodes", "2", "ttl", "6h"));
        return keys;
    }
}
