package dev.fabricbench.engine.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Keeps docs/reference/modules.md equal to what the modules declare. */
class ModuleManualTest {
    private static final String INTRODUCTION = """
            # Modules

            Each module has Ansible's name, options and return values, as far as they are listed here. An option that is
            misspelt or not supported is refused before any host is touched. Modules change only what differs, and honour
            `--check` and `--diff` where Ansible's do. `meta` and the include and import family are in
            [Playbooks](playbooks.md).

            ## What a host needs

            sshd, a POSIX shell and GNU coreutils; no Python. A module that manages something also needs that thing's own
            program, such as `apt-get`, `systemctl`, `useradd`, `getent`, `git`, `tar` or `curl`. The facts about
            addresses need `ip`. The file modules are also written for a macOS controller.

            ## Writing files

            A file is written beside its destination and renamed, so a full disk, a lost connection or a failed `validate`
            leaves the old one whole. Hosts that edit the same file, in a shared home or through `delegate_to`, lose none
            of each other's changes. A replaced file keeps its owner, mode, SELinux label, ACL and extended attributes. On macOS
            it keeps only its owner and mode.

            ## Limits

            Copies are streamed. [Limits](limits.md#modules) has the limits on edited files, output and folders.

            ## Differences in every module

            - Messages are worded differently, and a result has no `invocation`, `diff` or `exception`.
            - A path under a folder that the user may not enter is an error, where Ansible often takes it for missing.
            - `~` and `$VARIABLE` are filled in from the host; a name that it lacks stays as written, as in Ansible.

            This page is generated from the modules' specifications. [What has been tested](../tested.md#playbooks-and-secrets)
            says which modules have been compared with Ansible's.
            """;

    @Test
    void theManualIsUpToDate() throws IOException {
        List<ModuleSpec> specs = ModuleCatalog.standard().specs();
        String manual = INTRODUCTION
                + specs.stream()
                        .map(spec -> "[" + spec.name() + "](#" + spec.name() + ")")
                        .collect(joining(" ·\n", "\n", "\n"))
                + specs.stream().map(ModuleManualTest::section).collect(joining());
        Path generated = Files.writeString(
                Files.createDirectories(Path.of("target")).resolve("modules.md").toAbsolutePath(), manual);

        assertThat(Project.ROOT.resolve("docs/reference/modules.md"))
                .as("Copy %s over the manual", generated)
                .content(UTF_8)
                .isEqualTo(manual);
    }

    private static String section(ModuleSpec spec) {
        List<String> names = spec.names().stream()
                .skip(1)
                .filter(name -> !name.startsWith("ansible.legacy."))
                .toList();
        return "\n## " + spec.name() + "\n\n" + spec.summary() + (names.isEmpty() ? "" : " Also " + code(names) + ".")
                + "\n"
                + (spec.options().isEmpty() ? "" : "\n| Option | Type | Default | Meaning |\n|---|---|---|---|\n")
                + spec.options().stream().map(option -> row(option, spec)).collect(joining())
                + (spec.returns().isEmpty() ? "" : "\nReturns " + code(spec.returns()) + ".\n")
                + (spec.unsupported().isEmpty() ? "" : "\nNot supported: " + code(spec.unsupported()) + ".\n")
                + (spec.differences().isEmpty() ? "" : "\nUnlike Ansible:\n\n")
                + spec.differences().stream()
                        .map(sentence -> "- " + sentence + "\n")
                        .collect(joining());
    }

    private static String row(Option<?> option, ModuleSpec spec) {
        Object value = option.defaultValue();
        String text = value instanceof List<?> items ? Texts.join(", ", items) : Objects.toString(value, "");
        return "| " + code(option.names()) + (option.equals(spec.freeForm()) ? " (free form)" : "")
                + " | " + (option.choices().isEmpty() ? option.type().name() : code(option.choices()))
                + " | " + (option.isRequired() ? "required" : text.isEmpty() ? "" : "`" + text + "`")
                + " | " + option.description() + " |\n";
    }

    private static String code(List<String> words) {
        return words.stream().collect(joining("`, `", "`", "`"));
    }
}
