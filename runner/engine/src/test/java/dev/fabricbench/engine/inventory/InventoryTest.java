package dev.fabricbench.engine.inventory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[nodes]\ncn[1:2] site=Zürich\n[nodes:vars]\nranks=4\n",
                "nodes:\n  hosts:\n    cn[1:2]:\n      site: Zürich\n  vars:\n    ranks: 4\n"
            })
    void anUntidyFileReadsLikeACleanOne(String clean) throws IOException {
        Inventory inventory = load("\ufeff" + clean.replace("\n", "  \r\n\r\n"));

        assertThat(inventory.select("nodes")).containsExactly("cn1", "cn2");
        assertThat(inventory.variables("cn2")).containsEntry("site", "Zürich").containsEntry("ranks", 4L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            [a]|cn[1:99999999999];            :2: the inventory has more than the limit of 100000 hosts
            r[1:999]n[1:999];                 :1: the inventory has more than the limit
            cn[1-4];                          write it as [01:16]
            cn[4:1] a=1;                      it ends before it starts
            [a:var];                          Did you mean 'vars'?
            [nodes]|cn1|[node:vars]|a=1;      :3: unknown group 'node'. Did you mean 'nodes'?
            [a:children]|b|[b:children]|a;    because it contains that group
            cn1 note=two words;               quote a value that holds spaces
            all:|  hosts:|    - cn1;          without a dash
            all:|  host:|    cn1:;            :2: unknown key 'host'. Did you mean 'hosts'?
            plugin: azure_rm;                 plug-in azure_rm is not supported
            """)
    void refuses(String lines, String message) {
        assertThatThrownBy(() -> load(lines.replace('|', '\n')))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesRangesAndGroupsPastTheirLimits() {
        String chain = IntStream.range(0, 101)
                .mapToObj(level -> "[g" + level + ":children]\ng" + (level + 1) + "\n")
                .collect(joining());

        assertThatThrownBy(() -> load(chain + "[g101]")).hasMessageContaining("nest deeper than the limit of 100");
        assertThatThrownBy(() -> load("cn[1:1000]\n".repeat(1001)))
                .hasMessageContaining(":1001: the inventory names hosts more");
    }

    @Test
    void aMissingFileIsNotTakenForAHost() {
        assertThatThrownBy(() -> Inventory.load(List.of("cn1"))).hasMessageContaining("end it with a comma: -i cn1,");
    }

    @Test
    void readsAStacksJson() {
        Inventory inventory = Inventory.parse(
                "{\"nodes\": {\"hosts\": {\"a\": {\"ansible_port\": 22}}, \"vars\": {\"target\": \"lab\"}}}",
                "inventory");

        assertThat(inventory.variables("a")).containsEntry("ansible_port", 22L).containsEntry("target", "lab");
    }

    @Test
    void thePlaybooksVariablesWinOverTheInventorysButNotOverAHosts() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("group_vars")).resolve("nodes"), "{a: inventory, b: inventory}");
        Files.writeString(
                Files.createDirectories(folder.resolve("play/group_vars")).resolve("nodes.yml"),
                "{b: playbook, c: playbook}");

        assertThat(load("[nodes]\ncn1 c=host")
                        .withVariablesFrom(folder.resolve("play"))
                        .variables("cn1"))
                .containsAllEntriesOf(Map.of("a", "inventory", "b", "playbook", "c", "host"));
    }

    @Test
    void anAddedHostsNameCannotReadOutsideHostVars() throws IOException {
        Files.createDirectories(folder.resolve("host_vars"));
        Files.writeString(folder.resolve("private.yml"), "leaked: true");

        assertThat(load("cn1")
                        .edit()
                        .addHost("../private", List.of("new"), Map.of())
                        .finish()
                        .variables("../private"))
                .doesNotContainKey("leaked");
    }

    @Test
    void aLimitCanComeFromAFile() throws IOException {
        Path retry = Files.writeString(folder.resolve("site.retry"), "cn3\r\ncn1\r\n");

        assertThat(load("cn[1:4]").limitedTo("@" + retry).select("all")).containsExactly("cn1", "cn3");
    }

    @Test
    void warnsOfATermThatMatchesNothing() throws IOException {
        assertThat(load("[nodes]\ncn1").warningsAbout("ndoes:cn1"))
                .containsExactly("unknown host or group 'ndoes'. Did you mean 'nodes'?");
    }

    private Inventory load(String text) throws IOException {
        return Inventory.load(
                List.of(Files.writeString(folder.resolve("my hosts"), text).toString()));
    }
}
