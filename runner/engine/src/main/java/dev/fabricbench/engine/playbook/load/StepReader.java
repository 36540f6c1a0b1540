package dev.fabricbench.engine.playbook.load;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Role;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads lists of tasks or handlers: their blocks, and the files that they name. */
record StepReader(PlayParts parts, boolean handlers) {
    private static final List<String> BLOCK_PARTS = List.of("block", "rescue", "always");
    private static final Set<String> BLOCK_KEYS = Set.of("name", "vars", "block", "rescue", "always");

    /** Reads the list under a key, if the mapping has one. */
    List<Step> part(YamlNode.Mapping owner, String key, Ancestry ancestry) {
        return owner.get(key).map(node -> list(node, "'" + key + "'", ancestry)).orElse(List.of());
    }

    /** Finds and reads the file of an import or an include. */
    List<Step> file(Location usedAt, String name, Ancestry ancestry, boolean isImport) {
        return reading()
                .attempt(usedAt, () -> locate(name, ancestry, isImport))
                .filter(file -> isImport || holdsAList(usedAt, file))
                .map(file -> file(usedAt, file, ancestry))
                .orElse(List.of());
    }

    List<Step> file(Location usedAt, Path file, Ancestry ancestry) {
        if (ancestry.files().size() > Loader.MAX_DEPTH) {
            reading()
                    .invalid(
                            usedAt,
                            "includes nest deeper than the limit of " + Loader.MAX_DEPTH + ". If '" + file.getFileName()
                                    + "' includes itself, give it a condition that ends this.");
            return List.of();
        }
        return reading()
                .within(
                        file,
                        usedAt,
                        () -> reading()
                                .attempt(usedAt, () -> reading().library().read(file))
                                .map(node -> List.<Step>of(
                                        Step.Block.of(list(node, "a file of tasks", ancestry.inFile(file)))))
                                .orElse(List.of()));
    }

    /** To Ansible, an included file of another shape is like a missing one: it fails the host, and not the run. */
    private boolean holdsAList(Location usedAt, Path file) {
        Optional<YamlNode> content =
                reading().attempt(usedAt, () -> reading().library().read(file));
        Optional<YamlNode> other = content.filter(node -> !(node instanceof YamlNode.Sequence) && node.value() != null);
        other.ifPresent(node ->
                reading().missing(node.location(), "a file of tasks must be a list, with a '- ' before each entry."));
        return content.isPresent() && other.isEmpty();
    }

    private List<Step> list(YamlNode node, String what, Ancestry ancestry) {
        List<Step> steps = new ArrayList<>();
        for (YamlNode item : reading().items(node, what)) {
            Optional<YamlNode.Mapping> mapping = reading().mapping(item, "a task");
            if (mapping.isPresent() && reading().admit(item.location())) {
                steps.addAll(step(mapping.get(), ancestry));
            }
        }
        return List.copyOf(steps);
    }

    private List<Step> step(YamlNode.Mapping mapping, Ancestry outer) {
        boolean isBlock = mapping.entries().stream().anyMatch(entry -> BLOCK_PARTS.contains(entry.name()));
        return isBlock ? List.of(block(mapping, outer)) : new TaskReader(this, mapping, outer).read();
    }

    private Step block(YamlNode.Mapping mapping, Ancestry outer) {
        KeywordReader reader = new KeywordReader(reading());
        reader.refuseUnknown(mapping, "a block", KeywordReader.OF_BLOCK, BLOCK_KEYS);
        boolean rescues = mapping.get("rescue").isPresent();
        if (mapping.get("block").isEmpty()) {
            reading().invalid(mapping.location(), "'rescue' and 'always' need a 'block' beside them.");
        } else if (handlers && (rescues || mapping.get("always").isPresent())) {
            reading().invalid(mapping.location(), "'rescue' and 'always' do not run in handlers. Remove them.");
        }
        Ancestry inner = reader.read(mapping, KeywordReader.OF_BLOCK, outer);
        return new Step.Block(
                part(mapping, "block", rescues ? inner.withRescue() : inner),
                part(mapping, "rescue", inner),
                part(mapping, "always", inner));
    }

    /** In a role, an import looks beside the importing file first, and an include in the role's own folder. */
    private Path locate(String name, Ancestry ancestry, boolean isImport) {
        List<Path> folders = new ArrayList<>(ancestry.directories());
        ancestry.role().map(Role::directory).ifPresent(role -> {
            folders.addAll(
                    isImport ? 1 : 0, List.of(role.resolve(handlers ? "handlers" : "tasks"), role.resolve("tasks")));
            folders.add(folders.size() - 1, role);
        });
        List<Path> candidates = folders.stream()
                .map(folder -> folder.resolve(UserPaths.expand(name)).normalize())
                .distinct()
                .toList();
        return candidates.stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(
                        () -> ProblemException.cannotStart("the task file '" + name + "' does not exist. Looked for "
                                + candidates.stream().map(Path::toString).collect(joining(", ")) + "."));
    }

    private LoadState reading() {
        return parts.reading();
    }
}
