package dev.fabricbench.engine.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.engine.yaml.YamlNode.Mapping;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.Project;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the same inventories with ansible-core, and compares groups, variables and what patterns select. */
class RealAnsibleInventoryIT {
    private static final Path FOLDER = Project.ROOT.resolve("runner/engine/src/test/resources/inventories");
    private static final List<String> PATTERNS = List.of(
            "all",
            "*",
            "ungrouped",
            "cpu:gpu",
            "gpu,cpu",
            "compute:!gpu",
            "!gpu:compute",
            "cpu:&gpu",
            "&cpu",
            "!head",
            "cn0*",
            "c*",
            "*.test",
            "~(cn|gpu)\\d+$",
            "cpu[0]",
            "cpu[-1]",
            "cpu[0:1]",
            "cpu[1:]",
            "all[1:2]:!cn08",
            "cn09, head",
            "gpu?",
            "nosuch",
            "localhost",
            "head:head");

    @ParameterizedTest
    @ValueSource(strings = {"ini/hosts", "yaml/hosts", "folder", "cn09,head:2222,"})
    void agrees(String name, @TempDir Path home) {
        String source = name.contains(",") ? name : FOLDER.resolve(name).toString();
        String theirs = Exec.of(Programs.conda("ansible", "python"), FOLDER.resolve("describe.py"), source)
                .arguments(PATTERNS.toArray())
                .environment("ANSIBLE_HOME", home)
                .run()
                .assertSuccess()
                .stdout();

        assertThat(describe(Inventory.load(List.of(source))))
                .containsExactlyInAnyOrderEntriesOf(((Mapping) Yaml.parse(theirs, "answer")).byName());
    }

    private static Map<String, Object> describe(Inventory inventory) {
        Map<String, Object> description = new LinkedHashMap<>();
        inventory.groups().forEach((group, hosts) -> description.put("group " + group, hosts));
        PATTERNS.forEach(pattern -> description.put("pattern " + pattern, inventory.select(pattern)));
        inventory.hosts().forEach(host -> description.put("host " + host, inventory.variables(host)));
        return description;
    }
}
