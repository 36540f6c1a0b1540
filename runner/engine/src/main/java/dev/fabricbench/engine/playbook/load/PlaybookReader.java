package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.PlayRoles;
import dev.fabricbench.engine.playbook.PlayVariables;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a playbook's plays, and the playbooks that it imports. */
record PlaybookReader(LoadState reading, PlaybookSource source) {
    private static final Set<String> IMPORT_NAMES =
            Set.of("import_playbook", "ansible.builtin.import_playbook", "ansible.legacy.import_playbook");
    private static final Map<String, Keyword> IMPORT_KEYWORDS = Map.of("when", Keyword.WHEN, "tags", Keyword.TAGS);

    /** What the imports on the way to a play add to it. */
    record Imports(Keywords keywords, Map<String, @Nullable Object> variables) {}

    List<Play> read() {
        Path file = source.file();
        return read(file, Location.of(file.toString()), new Imports(Keywords.NONE, Map.of()));
    }

    private List<Play> read(Path file, Location usedAt, Imports imports) {
        return reading.within(file, usedAt, () -> {
            List<Play> plays = new ArrayList<>();
            for (YamlNode entry : entries(file, usedAt)) {
                reading.mapping(entry, "a play").ifPresent(mapping -> plays.addAll(entry(mapping, file, imports)));
            }
            return List.copyOf(plays);
        });
    }

    private List<YamlNode> entries(Path file, Location usedAt) {
        Optional<YamlNode> document =
                reading.attempt(usedAt, () -> reading.library().read(file));
        if (document.isEmpty()) {
            return List.of();
        }
        if (document.get() instanceof YamlNode.Sequence plays && !plays.items().isEmpty()) {
            return plays.items();
        }
        reading.invalid(
                document.get().location(), "a playbook must be a list of plays, each starting like '- hosts: nodes'.");
        return List.of();
    }

    private List<Play> entry(YamlNode.Mapping mapping, Path file, Imports imports) {
        return mapping.entries().stream()
                .filter(entry -> IMPORT_NAMES.contains(entry.name()))
                .findFirst()
                .map(target -> imported(mapping, target, Ancestry.of(file), imports))
                .orElseGet(() -> List.of(new PlayReader(reading, source).read(mapping, file, imports)));
    }

    private List<Play> imported(YamlNode.Mapping mapping, YamlNode.Entry target, Ancestry here, Imports outer) {
        KeywordReader reader = new KeywordReader(reading);
        reader.refuseUnknown(mapping, "import_playbook", IMPORT_KEYWORDS, Set.of("name", "vars", target.name()));
        Map<String, @Nullable Object> variables = new LinkedHashMap<>(reader.variables(mapping));
        variables.putAll(outer.variables());
        Imports imports = new Imports(outer.keywords().with(reader.keywords(mapping, IMPORT_KEYWORDS)), variables);
        Path directory = here.playbookDirectory();
        return new PlayParts(
                        reading, new PlayVariables(source.variables(), variables, List.of(), directory), PlayRoles.NONE)
                .renderEarly(target.location(), target.node().value(), here)
                .flatMap(name -> reading.attempt(target.location(), () -> UserPaths.expand(name.toString())))
                .map(name -> read(directory.resolve(name), target.location(), imports))
                .orElse(List.of());
    }
}
