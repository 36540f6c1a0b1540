package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.playbook.PlayRoles;
import dev.fabricbench.engine.playbook.PlayVariables;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one play. */
record PlayReader(LoadState reading, PlaybookSource source) {
    private static final List<String> FACT_OPTIONS = List.of("gather_subset", "gather_timeout", "fact_path");
    private static final Set<String> PARTS = Set.of(
            "name",
            "user",
            "vars",
            "roles",
            "pre_tasks",
            "tasks",
            "post_tasks",
            "handlers",
            "gather_subset",
            "gather_timeout",
            "fact_path");

    Play read(YamlNode.Mapping mapping, Path file, PlaybookReader.Imports imports) {
        KeywordReader reader = new KeywordReader(reading);
        reader.refuseUnknown(mapping, "a play", KeywordReader.OF_PLAY, PARTS);
        Ancestry own = Ancestry.of(file).with(source.keywords()).with(reader.keywords(mapping, KeywordReader.OF_PLAY));
        Optional<Object> user = mapping.get("user").map(YamlNode::value);
        if (user.isPresent()) {
            if (mapping.get("remote_user").isPresent()) {
                reading.invalid(mapping.location(), "'user' is an old name of 'remote_user'. Remove one of them.");
            }
            own = own.with(Keyword.REMOTE_USER, user.get());
        }
        if (own.keywords().flattened(Keyword.HOSTS).isEmpty()) {
            reading.invalid(mapping.location(), "a play needs 'hosts', such as 'hosts: nodes'.");
        }
        Ancestry ancestry = own;
        for (Keyword keyword : List.of(Keyword.WHEN, Keyword.TAGS)) {
            for (Object value : imports.keywords().all(keyword)) {
                ancestry = ancestry.with(keyword, value);
            }
        }
        PlayVariables variables = variables(mapping, own, imports);
        PlayParts parts = new PlayParts(reading, variables, PlayRoles.NONE);

        // This order is the order of handlers: the roles', the play's, and those of imported roles.
        List<Step> main = new ArrayList<>();
        for (YamlNode use :
                mapping.get("roles").map(node -> reading.items(node, "'roles'")).orElse(List.of())) {
            main.addAll(new RoleReader(parts).listed(use, ancestry));
        }
        parts.addHandlers(new StepReader(parts, true).part(mapping, "handlers", own));
        StepReader steps = new StepReader(parts, false);
        List<Step> before = steps.part(mapping, "pre_tasks", ancestry);
        main.addAll(steps.part(mapping, "tasks", ancestry));
        List<Step> after = steps.part(mapping, "post_tasks", ancestry);
        return new Play(
                mapping.location(),
                KeywordReader.name(mapping),
                ancestry,
                variables,
                gatherFacts(mapping, ancestry),
                List.of(before, List.copyOf(main), after),
                parts.handlers(),
                parts.roles());
    }

    private PlayVariables variables(YamlNode.Mapping mapping, Ancestry play, PlaybookReader.Imports imports) {
        Map<String, @Nullable Object> inline = new LinkedHashMap<>(new KeywordReader(reading).variables(mapping));
        inline.putAll(imports.variables());
        List<List<Object>> files = play.keywords().all(Keyword.VARS_FILES).stream()
                .flatMap(value -> value instanceof List<?> entries ? entries.stream() : Stream.of(value))
                .map(Keywords::flatten)
                .toList();
        PlayVariables variables = new PlayVariables(source.variables(), inline, files, play.playbookDirectory());
        // Reads the files whose names are known by now, so that their mistakes show before the run.
        LoadCache library = reading.library();
        reading.attempt(
                mapping.location(), () -> variables.over(Bindings.NONE, library.extraVariables(), library.templates()));
        return variables;
    }

    private static Task gatherFacts(YamlNode.Mapping mapping, Ancestry play) {
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        FACT_OPTIONS.forEach(name -> mapping.get(name).ifPresent(node -> options.put(name, node.value())));
        Ancestry ancestry = play.with(Keyword.RUN_ONCE, false);
        return new Task(
                mapping.location(),
                "Gathering Facts",
                new Action.Call("setup", options, List.of()),
                Optional.empty(),
                play.keywords().has(Keyword.TAGS) ? ancestry : ancestry.with(Keyword.TAGS, "always"));
    }
}
