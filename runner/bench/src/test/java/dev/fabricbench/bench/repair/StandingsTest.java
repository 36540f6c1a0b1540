package dev.fabricbench.bench.repair;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.repair.Standings.Examination;
import dev.fabricbench.bench.results.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandingsTest {
    private static final List<String> HOSTS = List.of("a", "b", "c");

    @ParameterizedTest
    @CsvSource({
        "node-slow,         b,  a c,   b,   ''",
        "link-slow,         a b, c,    a b, ''",
        "other-traffic,     a b, c,    '',  a b",
        "fabric-slow,       '', '',    '',  a b c",
        "path-contradicted, '', '',    '',  a b c",
        "fabric-congested,  '', a b c, '',  ''"
    })
    void sortsTheNodesOfASweep(String code, String named, String good, String bad, String uncleared) {
        NodeLists lists = sweep(new Standings(NodeLists.NONE), HOSTS, error(code, names(named)));

        assertThat(lists.good()).isEqualTo(names(good));
        assertThat(lists.bad().keySet()).containsExactlyElementsOf(names(bad));
        assertThat(lists.uncleared().keySet()).containsExactlyElementsOf(names(uncleared));
    }

    @Test
    void aNodeThatOtherTrafficHidIsNotGood() {
        Finding hidden = Finding.warning("other-traffic", "Busy.", "Repeat.").onHosts(List.of("a"));

        assertThat(sweep(new Standings(NodeLists.NONE), HOSTS, hidden).good()).containsExactly("b", "c");
    }

    @Test
    void aNodeIsNotGoodUntilEverySweepOfItHasEnded() {
        Standings standings = new Standings(NodeLists.NONE);
        standings.expect(List.of("a", "b", "c", "d"));
        sweep(standings, HOSTS);
        standings.beginSweep(List.of("a", "b"));

        NodeLists lists = standings.lists(Blame.of(List.of()));

        assertThat(lists.good()).containsExactly("c");
        assertThat(lists.uncleared()).containsOnlyKeys("a", "b", "d").containsEntry("d", "It was not swept.");
    }

    @Test
    void aRecheckClearsOnlyWhatItHasExaminedAgain() {
        Standings standings = new Standings(new NodeLists(
                List.of("partner", "untouched"),
                Map.of(
                        "mended", "[node-slow] ib0: Slow.",
                        "absent", "[node-slow] ib0: Slow.",
                        "doubtful", "[node-slow] ib0: Slow.",
                        "limited", "[memlock-limit] Low.",
                        "hanging", "[collective-failed] Hangs."),
                Map.of()));
        List<String> swept = List.of("partner", "mended", "doubtful", "limited", "hanging");
        Finding suspect = Finding.warning("node-suspect", "Once.", "Repeat.").onHosts(List.of("doubtful"));

        assertThat(sweep(standings, swept, suspect).good()).containsExactlyInAnyOrder("partner", "untouched", "mended");
        standings.examined(Examination.DOCTOR, swept);
        standings.examined(Examination.COLLECTIVE, swept);
        assertThat(standings.lists(Blame.of(List.of())).bad()).containsOnlyKeys("absent", "doubtful");
    }

    @Test
    void theListsKeepALineANodeAndSurviveAnEditor(@TempDir Path folder) throws IOException {
        Finding slow =
                Finding.error("node-slow", "Slow.\n\tVery.", "Replace it.").onHosts(List.of("b"));
        sweep(new Standings(NodeLists.NONE), HOSTS, slow.onDevices(List.of("ib1")))
                .write(folder);
        assertThat(folder.resolve(NodeLists.BAD)).hasContent("b\t[node-slow] ib1: Slow.  Very.\n");

        Files.writeString(folder.resolve(NodeLists.BAD), "\ufeffb  slow\r\n\r\n# mine\r\n c");

        assertThat(NodeLists.read(folder).bad()).containsOnlyKeys("b", "c");
        assertThat(NodeLists.read(folder).good()).containsExactly("a");
    }

    @Test
    void theDrainCommandGroupsNodesByTheirFaultAndQuotesThem() {
        Blame blame = Blame.of(List.of(error("node-slow", List.of("a", "c")), error("link-flap", List.of("b;rm"))));

        assertThat(DrainCommand.of(blame.reasons()))
                .containsExactly(
                        "scontrol update NodeName=a,c State=DRAIN Reason='fabricbench: node-slow'",
                        "scontrol update NodeName='b;rm' State=DRAIN Reason='fabricbench: link-flap'");
    }

    private static NodeLists sweep(Standings standings, List<String> hosts, Finding... findings) {
        standings.beginSweep(hosts);
        standings.endSweep(hosts, List.of(findings));
        return standings.lists(Blame.of(List.of(findings)));
    }

    private static Finding error(String code, List<String> hosts) {
        return Finding.error(code, "Wrong.", "Mend it.").onHosts(hosts);
    }

    private static List<String> names(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
