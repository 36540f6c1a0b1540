package dev.fabricbench.bench.launch;

import java.time.Duration;

/**
 * The waits that do not depend on the tool.
 *
 * @param heartbeat between two signs of life to a node's watchdog
 * @param silence without one, after which the watchdog stops the launches: long enough for a runner that stumbles
 * @param margin lets the runner's own timeout come before the watchdog's, and covers a slow node after KILL
 * @param farewell for a client to notice by itself that its server failed, and for a server to follow its client
 * @param counterLag for counters that the driver refreshes only now and then
 */
public record Timeouts(Duration heartbeat, Duration silence, Duration margin, Duration farewell, Duration counterLag) {
    public static final Timeouts USUAL = new Timeouts(
            Duration.ofSeconds(3),
            Duration.ofSeconds(30),
            Duration.ofSeconds(15),
            Duration.ofSeconds(1),
            Duration.ofSeconds(2));
}
