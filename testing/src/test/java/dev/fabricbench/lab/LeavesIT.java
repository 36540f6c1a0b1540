package dev.fabricbench.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LeavesIT {
    private static final Pattern ROUND_TRIP = Pattern.compile("time=([\\d.]+) ms");

    @Test
    void anUplinkLimitsOnlyWhatCrossesIt() throws IOException {
        LabSpec spec = LabSpec.of(4).withFabricInterfaces(2).withLeaves(2).withRate("leaf2:ib1=4mbit");
        try (TestLab lab = TestLab.start(spec)) {
            assertThat(Files.readAllLines(lab.inventory()))
                    .filteredOn(line -> line.startsWith("node"))
                    .extracting(line -> line.replaceFirst(".* fabric_switch=", ""))
                    .containsExactly("leaf1", "leaf1", "leaf2", "leaf2");

            // Beyond the burst of 19 kB, 65 kB take 90 ms at this rate, in each direction.
            assertThat(quickestRoundTrip(lab, "node1", "node3-ib1")).isGreaterThan(140);
            assertThat(quickestRoundTrip(lab, "node4", "node3-ib1")).isLessThan(70);
            assertThat(quickestRoundTrip(lab, "node1", "node3-ib")).isLessThan(70);
            assertThat(quickestRoundTrip(lab, "node1", "node3")).isLessThan(70);
        }
    }

    @Test
    @Tag("full")
    void aLabOf128NodesStarts() {
        try (TestLab lab = TestLab.start(LabSpec.of(128).withLeaves(8).withRate("uplink=1gbit"))) {
            assertThat(lab.output("node1", "ssh-keyscan -T 60 -t ed25519 node128-ib"))
                    .contains("ssh-ed25519");
        }
    }

    /** In milliseconds. The kernel answers and stamps a ping, so busy processors hardly delay it. */
    private static double quickestRoundTrip(TestLab lab, String from, String to) {
        return ROUND_TRIP
                .matcher(lab.output(from, "sudo ping -c 3 -i 0.25 -s 65000 " + to))
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .min()
                .orElseThrow();
    }
}
