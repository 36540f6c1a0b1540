package dev.fabricbench.bench.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.MadeUpRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecheckTest {
    private static final Recheck.Earlier EARLIER = new Recheck.Earlier(
            Path.of("old"),
            new NodeLists(List.of("a", "b", "c", "d", "e", "f"), Map.of("bad", "Slow."), Map.of("open", "Not swept.")),
            Map.of("a", "leaf1", "b", "leaf1", "c", "leaf1", "d", "leaf1", "e", "leaf2", "f", "leaf3"),
            List.of(new HostRecord("a", "aws", null, null, "i-1", Map.of())));

    @Test
    void takesWhatWasNotClearedAndAFewGoodNodesAcrossTheLeaves() {
        Recheck recheck = Recheck.plan(EARLIER, hosts("a b c d e f bad open login"), false);

        assertThat(recheck.suspects()).containsExactly("bad", "open");
        assertThat(recheck.partners()).containsExactly("a", "e", "f", "b");
    }

    @Test
    void aNewNodeIsTestedIfItIsNamedOrHasTakenAGoodOnesName() {
        Map<String, Optional<String>> hosts = hosts("a b c spare");
        hosts.put("a", Optional.of("i-2"));

        Recheck recheck = Recheck.plan(EARLIER, hosts, true);

        assertThat(recheck.suspects()).containsExactly("a", "spare");
        assertThat(recheck.earlier().good()).doesNotContain("a");
    }

    @Test
    void refusesToMeasureNothing() {
        assertThatThrownBy(() -> Recheck.plan(EARLIER, hosts("a b"), false))
                .hasMessageContaining("did not clear bad, open, and this run's hosts have none of those");
        assertThatThrownBy(() -> Recheck.plan(EARLIER, hosts("bad"), true))
                .hasMessageContaining("no good node to measure bad against");
    }

    @Test
    void aRunFromBeforeTheBadListIsReadFromItsFindings(@TempDir Path folder) throws IOException {
        MadeUpRun run = new MadeUpRun(folder).step("Pairs").bandwidths("rdma", 100);
        run.recorder()
                .observe(Finding.error("node-slow", "Slow.", "Replace it.").onHosts(List.of("node2")));
        run.finish();
        Files.writeString(folder.resolve(NodeLists.GOOD), "node1\n");

        assertThat(Recheck.Earlier.read(folder).lists())
                .isEqualTo(new NodeLists(List.of("node1"), Map.of("node2", "[node-slow] Slow."), Map.of()));
    }

    private static Map<String, Optional<String>> hosts(String names) {
        Map<String, Optional<String>> hosts = new LinkedHashMap<>();
        List.of(names.split(" ")).forEach(name -> hosts.put(name, Optional.empty()));
        return hosts;
    }
}
