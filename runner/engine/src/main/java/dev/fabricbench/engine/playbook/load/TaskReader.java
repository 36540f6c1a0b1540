package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.Loop;
import dev.fabricbench.engine.playbook.Step;
import dev.fabricbench.engine.playbook.Task;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one task: tells its action from its keywords, and refuses every other key. */
record TaskReader(StepReader steps, YamlNode.Mapping mapping, Ancestry outer) {
    private static final Set<String> TASK_KEYS = Set.of("name", "vars", "args", "loop", "loop_control");
    private static final Set<String> ACTION_KEYS = Set.of("action", "local_action");

    /** Gives the task, or the steps that it imports, or nothing after a problem. */
    List<Step> read() {
        return written()
                .flatMap(written -> reading().attempt(written.location(), () -> read(written)))
                .orElse(List.of());
    }

    LoadState reading() {
        return steps.parts().reading();
    }

    Task task(Action action, Ancestry ancestry) {
        mapping.get("name").ifPresent(TemplateCheck.lenient(reading())::value);
        return new Task(mapping.location(), KeywordReader.name(mapping), action, loop(), ancestry);
    }

    Optional<Loop> loop() {
        List<YamlNode.Entry> loops = mapping.entries().stream()
                .filter(entry -> entry.name().equals("loop") || entry.name().startsWith("with_"))
                .toList();
        Keywords control = loopControl();
        if (loops.size() > 1) {
            reading()
                    .invalid(
                            loops.get(1).location(),
                            "a task can have only one loop. Remove '"
                                    + loops.get(1).name() + "'.");
        }
        return loops.stream().findFirst().flatMap(entry -> loop(entry, control));
    }

    private List<Step> read(RawAction written) {
        Ancestry ancestry = new KeywordReader(reading(), check())
                .read(mapping, isImport(written) ? KeywordReader.OF_BLOCK : keywords(), outer);
        if (mapping.get("local_action").isPresent()) {
            ancestry = ancestry.with(Keyword.DELEGATE_TO, "localhost");
        }
        if (RawAction.BUILT_IN.contains(RawAction.withoutCollection(written.action()))) {
            return new BuiltInReader(this, written, ancestry).read();
        }
        return List.of(task(
                new CallReader(reading(), written, ancestry, argumentCheck()).read(mapping.get("args")), ancestry));
    }

    /** An import hands down what a block would. Like Ansible, it drops the rest, such as register. */
    private static boolean isImport(RawAction written) {
        return RawAction.withoutCollection(written.action()).startsWith("import_");
    }

    private TemplateCheck check() {
        boolean ignoresErrors = mapping.get("ignore_errors")
                .map(YamlNode::value)
                .or(() -> outer.keywords().innermost(Keyword.IGNORE_ERRORS))
                .filter(value -> !value.equals(false))
                .isPresent();
        return ignoresErrors
                ? new TemplateCheck(reading(), TemplateCheck.Rigour.NOTHING)
                : TemplateCheck.lenient(reading());
    }

    private TemplateCheck argumentCheck() {
        TemplateCheck check = check();
        boolean handled = check.rigour() == TemplateCheck.Rigour.NOTHING
                || outer.rescuable()
                || mapping.get("failed_when").isPresent();
        return handled ? check : new TemplateCheck(reading(), TemplateCheck.Rigour.EVERYTHING);
    }

    private Optional<RawAction> written() {
        List<YamlNode.Entry> others = mapping.entries().stream()
                .filter(entry -> !isKeyword(entry.name()))
                .toList();
        Optional<YamlNode.Entry> action = others.stream()
                .filter(entry -> isAction(entry.name()))
                .findFirst()
                .or(() -> others.stream()
                        .filter(entry -> !resemblesKeyword(entry.name()))
                        .findFirst())
                .or(() -> others.stream()
                        .filter(entry -> !KeywordReader.isUnsupported(entry.name()))
                        .findFirst());
        others.stream().filter(entry -> !action.equals(Optional.of(entry))).forEach(entry -> refuse(entry, action));
        if (action.isEmpty()) {
            reading().invalid(mapping.location(), "the task names no module. Add one, such as 'command: hostname'.");
        }
        return action.flatMap(entry -> reading()
                        .attempt(
                                entry.location(),
                                () -> ACTION_KEYS.contains(entry.name())
                                        ? RawAction.ofAction(entry)
                                        : RawAction.of(entry)))
                .map(written -> mapping.get("args").map(written::withArgs).orElse(written));
    }

    private void refuse(YamlNode.Entry entry, Optional<YamlNode.Entry> action) {
        String module = action.map(YamlNode.Entry::name).orElse("");
        boolean isOption = reading()
                .library()
                .modules()
                .spec(module)
                .filter(spec -> spec.unknownOptions(List.of(entry.name())).isEmpty())
                .isPresent();
        if (isOption && !resemblesKeyword(entry.name())) {
            reading()
                    .invalid(
                            entry.location(),
                            "'" + entry.name() + "' is not a keyword. Indent it under '" + module + "'.");
        } else if (isAction(entry.name())) {
            reading()
                    .invalid(
                            entry.location(),
                            "the task names both '" + module + "' and '" + entry.name()
                                    + "'. Start a new task with '- '.");
        } else {
            new KeywordReader(reading()).refuse(entry, "a task", allKeywords());
        }
    }

    private Optional<Loop> loop(YamlNode.Entry entry, Keywords control) {
        Optional<String> lookup = Optional.of(entry.name())
                .filter(name -> !name.equals("loop"))
                .map(name -> name.substring("with_".length()));
        lookup.flatMap(reading().library().templates()::checkLookup)
                .ifPresent(message -> reading().invalid(entry.location(), message));
        check().value(entry.node());
        Object source = entry.node().value();
        if (source == null && lookup.isPresent()) {
            reading().invalid(entry.location(), "'" + entry.name() + "' needs a value.");
        }
        return Optional.ofNullable(source).map(items -> new Loop(lookup, items, control));
    }

    private Keywords loopControl() {
        KeywordReader reader = new KeywordReader(reading());
        Optional<YamlNode.Mapping> control =
                mapping.get("loop_control").flatMap(node -> reading().mapping(node, "'loop_control'"));
        control.ifPresent(found -> reader.refuseUnknown(found, "loop_control", KeywordReader.OF_LOOP, Set.of()));
        return control.map(found -> Keywords.NONE.with(reader.keywords(found, KeywordReader.OF_LOOP)))
                .orElse(Keywords.NONE);
    }

    private boolean isKeyword(String key) {
        return keywords().containsKey(key) || TASK_KEYS.contains(key) || key.startsWith("with_");
    }

    private boolean resemblesKeyword(String key) {
        return KeywordReader.isUnsupported(key)
                || Suggestions.nearest(key, allKeywords()).isPresent();
    }

    private boolean isAction(String key) {
        return ACTION_KEYS.contains(key)
                || RawAction.BUILT_IN.contains(RawAction.withoutCollection(key))
                || reading().library().modules().find(key).isPresent();
    }

    private Map<String, Keyword> keywords() {
        return steps.handlers() ? KeywordReader.OF_HANDLER : KeywordReader.OF_TASK;
    }

    private List<String> allKeywords() {
        return Stream.of(keywords().keySet(), TASK_KEYS, Set.of("with_items"))
                .flatMap(Set::stream)
                .toList();
    }
}
