package dev.fabricbench.cli.faults;

import static org.awaitility.Awaitility.await;

import dev.fabricbench.testing.Exec;
import java.time.Duration;

/** The task of site.yaml that a fault strikes. It is held up on node2, mostly by a slow link, until the fault has come. */
enum Stage {
    SET_UP("", "test -e /srv/installing"),
    COPY("node1:eth0", Stage.HALF_WRITTEN),
    FETCH("node2:eth0", "[ $(cat /sys/class/net/eth0/statistics/tx_bytes) -gt 500000 ]"),
    GET_URL("node1:eth0", Stage.HALF_WRITTEN),
    URI("node1:eth0", Stage.HALF_WRITTEN),
    UNARCHIVE("node1:eth0", Stage.HALF_WRITTEN),
    UCX("node1:ib0", "ss -Htn state established src 10.78.0.2 | grep -q ."),
    IMB("node1:ib0", "ss -Htn state established src 10.78.0.2 | grep -q .");

    private static final String HALF_WRITTEN =
            "find /srv/work ~ -type f -path '*/.fabricbench-*' -size +100k | grep -q .";

    /** The bucket lets a benchmark's first launch through, and runs dry in the second. */
    private static final String ONE_LAUNCH = "rate 1mbit burst 24mb";

    private static final String TRICKLE = "rate 4mbit burst 128kb";

    private final String link;
    private final String underWay;

    Stage(String link, String underWay) {
        this.link = link;
        this.underWay = underWay;
    }

    boolean isBenchmark() {
        return this == UCX || this == IMB;
    }

    boolean needsWebServer() {
        return this == GET_URL || this == URI;
    }

    void hold(Scene scene) {
        if (link.isEmpty()) {
            scene.onNode2("touch /srv/hold");
        } else {
            shape(scene, isBenchmark() ? ONE_LAUNCH : TRICKLE);
        }
    }

    void release(Scene scene) {
        if (link.isEmpty()) {
            scene.onNode2("rm -f /srv/hold");
        } else {
            shape(scene, "rate 10gbit burst 24mb");
        }
    }

    void awaitIn(Scene scene, Exec.Running runner) {
        if (isBenchmark()) {
            runner.awaitOutput("Step 1/");
        }
        String poll = "for i in $(seq 20); do " + underWay + " && exit; sleep 0.1; done; false";
        await().atMost(Duration.ofMinutes(3)).pollInSameThread().until(() -> {
            if (!runner.process().isAlive()) {
                throw new AssertionError("the run ended before the fault:\n" + runner.output());
            }
            return scene.lab().run("node2", poll).exit() == 0;
        });
    }

    private void shape(Scene scene, String bucket) {
        String[] nodeAndDevice = link.split(":", -1);
        scene.lab()
                .output(
                        nodeAndDevice[0],
                        "sudo tc qdisc replace dev " + nodeAndDevice[1] + " root tbf " + bucket + " limit 256kb");
    }
}
