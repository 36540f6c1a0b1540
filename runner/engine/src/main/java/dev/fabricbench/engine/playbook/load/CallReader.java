package dev.fabricbench.engine.playbook.load;

import dev.fabricbench.engine.module.spec.Mistake;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.playbook.Action;
import dev.fabricbench.engine.playbook.Ancestry;
import dev.fabricbench.engine.playbook.KeyValues;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Keywords;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.template.Syntax;
import dev.fabricbench.engine.template.Templates;
import dev.fabricbench.engine.template.python.Booleans;
import dev.fabricbench.engine.yaml.UnsafeText;
import dev.fabricbench.engine.yaml.Vault;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks the arguments of a module. */
record CallReader(LoadState reading, RawAction written, Ancestry ancestry, TemplateCheck check) {
    private static final Set<String> ONLY_IN_ANSIBLE = Set.of(
            "apt_key",
            "assemble",
            "cron",
            "deb822_repository",
            "debconf",
            "dnf5",
            "dpkg_selections",
            "expect",
            "iptables",
            "mount_facts",
            "pip",
            "rpm_key",
            "set_stats",
            "subversion",
            "sysvinit");
    private static final Map<String, String> SOURCE_FOLDERS =
            Map.of("template", "templates", "copy", "files", "unarchive", "files", "include_vars", "vars");

    Action.Call read(Optional<YamlNode> args) {
        ModuleSpec spec = reading.library().modules().spec(written.action()).orElseThrow(this::unknownModule);
        Map<String, @Nullable Object> arguments = written.arguments();
        List<String> templates = new ArrayList<>();
        args.ifPresent(node -> {
            if (node.value() instanceof String text && Templates.isTemplate(text)) {
                templates.add(text);
            } else {
                reading.mapping(node, "'args'");
            }
        });
        if (!spec.takesFreeForm()
                && arguments.get(KeyValues.FREE_FORM) instanceof String text
                && text.startsWith("{{")) {
            arguments.remove(KeyValues.FREE_FORM);
            templates.add(text);
        }
        Action.Call call =
                new Action.Call(written.action(), Collections.unmodifiableMap(arguments), List.copyOf(templates));
        check(call, spec);
        return call;
    }

    /** What Ansible also rejects is left to the run if the playbook handles the task's failure. */
    private void check(Action.Call call, ModuleSpec spec) {
        Keywords keywords = ancestry.keywords();
        boolean strict = check.rigour() == TemplateCheck.Rigour.EVERYTHING;
        List<Mistake> mistakes = spec.unknownOptions(call.arguments().keySet()).stream()
                .filter(mistake -> strict || !KeyValues.FREE_FORM.equals(mistake.key()))
                .toList();
        if (mistakes.isEmpty() && strict && call.templates().isEmpty() && !keywords.has(Keyword.MODULE_DEFAULTS)) {
            mistakes = spec.mistakes(call.arguments(), CallReader::needsRendering);
        }
        if (mistakes.stream().map(Mistake::key).filter(Objects::nonNull).anyMatch(spec.unsupported()::contains)) {
            reading.needsAnsible(ancestry);
        }
        mistakes.forEach(mistake -> reading.invalid(written.locate(mistake.key()), mistake.message()));

        check.value(written.location(), call.templates());
        call.arguments().forEach((key, value) -> {
            if (spec.isExpression(key)) {
                check.conditions(written.locate(key), value);
            } else {
                written.entry(key)
                        .ifPresentOrElse(
                                entry -> check.value(entry.node()), () -> check.value(written.location(), value));
            }
        });
        source(call, spec).ifPresent(file -> {
            if (Vault.isEncrypted(file)) {
                if (!call.arguments().containsKey("decrypt")) {
                    reading.library()
                            .warnings()
                            .accept(written.location() + ": this task will fail. " + file + ": " + Vault.REFUSAL);
                }
            } else if (spec.name().equals("template")
                    && Syntax.OPTIONS.stream().noneMatch(call.arguments()::containsKey)) {
                check.file(written.location(), file);
            }
        });
    }

    private static boolean needsRendering(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.values().stream().anyMatch(CallReader::needsRendering);
        }
        if (value instanceof List<?> list) {
            return list.stream().anyMatch(CallReader::needsRendering);
        }
        return value instanceof UnsafeText || (value instanceof String text && Templates.isTemplate(text));
    }

    /** The file on the controller that the task sends, if its name is known before the run. */
    private Optional<Path> source(Action.Call call, ModuleSpec spec) {
        String kind = SOURCE_FOLDERS.get(spec.name());
        Object named = Stream.of("src", "file", KeyValues.FREE_FORM)
                .map(call.arguments()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (kind == null
                || !(named instanceof String name)
                || Templates.isTemplate(name)
                || Booleans.parse(call.arguments().get("remote_src")).orElse(false)) {
            return Optional.empty();
        }
        return ancestry.searchPath().stream()
                .flatMap(folder -> Stream.of(folder.resolve(kind), folder))
                .map(folder -> folder.resolve(UserPaths.expand(name)))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private ProblemException unknownModule() {
        String name = written.action();
        String message;
        boolean isMisspelt = false;
        if (Templates.isTemplate(name)) {
            message = "a module's name cannot be a template. Write one task for each module, with 'when'.";
        } else if (RawAction.withoutCollection(name).equals("include")) {
            message = "'include' has been removed from Ansible. Use include_tasks or import_tasks.";
        } else if (ancestry.searchPath().stream()
                .anyMatch(folder -> Files.exists(folder.resolve("library/" + name + ".py")))) {
            message = "the module '" + name
                    + "' is a Python plug-in, which is not supported. Run it with the script module.";
        } else if (ONLY_IN_ANSIBLE.contains(RawAction.withoutCollection(name))) {
            message = "unknown module '" + name
                    + "'. It is one of Ansible's that are not supported; docs/reference/modules.md lists those that are.";
        } else {
            List<String> known = new ArrayList<>(reading.library().modules().names());
            known.addAll(RawAction.BUILT_IN);
            RawAction.BUILT_IN.forEach(own -> known.add("ansible.builtin." + own));
            message = Suggestions.unknown("module", name, known);
            isMisspelt = !name.contains(".") && Suggestions.nearest(name, known).isPresent();
        }
        if (!isMisspelt) {
            reading.needsAnsible(ancestry);
        }
        return ProblemException.invalid(written.location(), message);
    }
}
