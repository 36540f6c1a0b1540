package dev.fabricbench.cli.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.lab.LabSpec;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Watches real traffic that the runner did not start. */
class WatchIT extends SharedLab {
    @BeforeAll
    static void start() {
        Programs.onPath("iperf3");
        lab = TestLab.start(LabSpec.of(3).withRate("eth0=100mbit").withRate("ib0=200mbit"));
    }

    @Test
    void talkOverTheControlNetworkIsAFallBack() throws IOException {
        JsonNode seen = whileSending(List.of("node1>node2>node2"), 10);

        assertThat(seen.path("findings").findValuesAsText("code")).containsExactly("fabric-idle");
        assertThat(seen.path("findings").get(0).path("hosts"))
                .map(JsonNode::asText)
                .containsExactly("node1", "node2");
        assertThat(sent(seen, "eth0")).isBetween(500_000L, 13_500_000L);
    }

    @Test
    void talkOverTheFabricIsNot() throws IOException {
        JsonNode seen = whileSending(List.of("node1>node2>node2-ib"), 0);

        assertThat(seen.path("findings")).isEmpty();
        assertThat(sent(seen, "ib0")).isBetween(500_000L, 27_000_000L);
    }

    @Test
    void norIsStorageWhoseCountersLookTheSame() throws IOException {
        JsonNode seen = whileSending(List.of("node1>node3>node3", "node3>node2>node2"), 0);

        assertThat(seen.path("findings")).isEmpty();
        assertThat(sent(seen, "eth0")).isPositive();
    }

    @Test
    void storageOnTheFabricDoesNotHideAFallBack() throws IOException {
        JsonNode seen = whileSending(List.of("node1>node3>node3-ib", "node3>node2>node2-ib", "node2>node1>node1"), 10);

        assertThat(seen.path("findings").findValuesAsText("code")).containsExactly("fabric-idle");
    }

    /** Watches node1 and node2 during streams that are given as SENDER>RECEIVER>ADDRESS. */
    private static JsonNode whileSending(List<String> streams, int exit) throws IOException {
        Map<String, List<String>> started = new HashMap<>();
        try {
            for (String stream : streams) {
                String[] parts = stream.split(">", -1);
                start(started, parts[1], "iperf3 -s -1");
                await().until(() -> lab.output(parts[1], "ss -Hltn").contains(":5201"));
                start(started, parts[0], "iperf3 -t 600 -c " + parts[2]);
            }
            Exec.Result result = Project.runner(
                            "watch", "-i", lab.inventory(), "-l", "node1,node2", "--duration", "2s", "--json")
                    .run();
            return Json.MAPPER.readTree(result.assertExit(exit).stdout());
        } finally {
            started.forEach((node, ids) -> lab.run(node, "kill " + String.join(" ", ids)));
        }
    }

    private static void start(Map<String, List<String>> started, String node, String command) {
        started.computeIfAbsent(node, first -> new ArrayList<>())
                .add(lab.output(node, command + " >/dev/null 2>&1 </dev/null & echo $!"));
    }

    private static long sent(JsonNode seen, String device) {
        for (JsonNode rate : seen.path("traffic")) {
            if (rate.path("host").asText().equals("node1")
                    && rate.path("device").asText().equals(device)) {
                return rate.path("sent").asLong();
            }
        }
        throw new AssertionError("no " + device + " in " + seen);
    }
}
