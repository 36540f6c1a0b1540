package dev.fabricbench.bench.ray;

import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.bench.launcher.HostCommand;
import dev.fabricbench.remote.cancel.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The runner's end of ray.sh. What a Ray was started with is in its processes' environment, so no record goes stale. */
public record RayNode(RemoteHost remote) {
    /** How long workers get to release their GPU memory. */
    public static final Duration GRACE = Duration.ofSeconds(30);

    private static final HelperScript SCRIPT =
            HelperScript.of(RayNode.class, "/dev/fabricbench/bench/launch/processes.sh", "ray.sh");

    /** How long a Ray of ours is meant to stay up. */
    public enum Life {
        LAUNCH,
        KEPT;

        String mark() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A Ray that is kept up, and when the credentials of its workers expire, if they have any. */
    public record Kept(String path, Optional<String> expires, boolean expired) {}

    public Optional<Kept> kept(Cancellation cancellation) {
        ProbeOutput found =
                ProbeOutput.parse(remote.ask("look for Ray", SCRIPT.script().call("describe"), cancellation));
        return found.text("path").map(path -> new Kept(path, found.text("expires"), found.has("expired")));
    }

    /**
     * The jobs that stop Ray, a stage at a time on all nodes. Workers go first and together, since Ray kills those
     * whose raylet or driver has ended before they can release their GPU memory.
     */
    public static List<List<HostCommand>> stops(List<RemoteHost> hosts, Life life) {
        String grace = Long.toString(GRACE.toSeconds());
        return Stream.of("workers", "raylet", "helpers")
                .map(stage -> hosts.stream()
                        .map(remote -> new RayNode(remote).job("stop", stage, life.mark(), grace))
                        .toList())
                .toList();
    }

    HostCommand requireVacant() {
        return job("vacant");
    }

    HostCommand requireKept(String path, String settings) {
        return job("expect", path, settings);
    }

    HostCommand preventCloudProbe() {
        return job("unprobed");
    }

    static List<String> detached() {
        return SCRIPT.words("detach");
    }

    private HostCommand job(String... arguments) {
        return new HostCommand(remote.name(), Map.of(), SCRIPT.words(arguments));
    }
}
