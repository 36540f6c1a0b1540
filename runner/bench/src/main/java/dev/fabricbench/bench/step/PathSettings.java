package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.NetworkPath;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** What steers a step's traffic besides its options, recorded so that a resumed run cannot mix two set-ups. */
final class PathSettings {
    /** Other variables may be credentials, which expire and are replaced. */
    private static final Pattern LIBRARY_SETTING = Pattern.compile("(UCX|UCC|OMPI|I_MPI|FI|NCCL|HCOLL)_.*");

    private static final int DIGEST_LENGTH = 12;

    private PathSettings() {}

    /** Settings are given as a digest, because a task's environment stays out of the results. */
    static Map<String, String> of(List<NetworkPath> paths, StepHosts cluster) {
        List<String> hosts = cluster.hosts();
        Map<String, String> recorded = new TreeMap<>();
        for (NetworkPath path : paths) {
            recorded.put(path.name() + " devices", String.join(", ", path.deviceNames(hosts)));
            Map<String, String> settings =
                    new TreeMap<>(cluster.benchmarkHost(hosts.get(0)).remote().environment());
            settings.keySet().removeIf(LIBRARY_SETTING.asMatchPredicate().negate());
            settings.putAll(path.definition().environment());
            if (!settings.isEmpty()) {
                recorded.put(
                        path.name() + " settings",
                        DigestUtils.sha256Hex(settings.toString()).substring(0, DIGEST_LENGTH));
            }
        }
        return recorded;
    }
}
