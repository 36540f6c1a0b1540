package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.yaml.Yaml;
import dev.fabricbench.engine.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What all loads of a run share. Each file is parsed once, however often it is included. */
record LoadCache(
        ModuleCatalog modules,
        Templates templates,
        Scope extraVariables,
        List<Path> rolesPath,
        Consumer<String> warnings,
        Map<Path, YamlNode> parsed) {

    YamlNode read(Path file) {
        return parsed.computeIfAbsent(file.toAbsolutePath().normalize(), LoadCache::parse);
    }

    /** Messages name a file below the working directory by its shorter path. */
    private static YamlNode parse(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return Yaml.read(file.startsWith(here) ? here.relativize(file) : file);
    }
}
