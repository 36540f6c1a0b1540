package dev.fabricbench.engine.module;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.module.catalog.ModuleCatalog;
import dev.fabricbench.engine.module.node.ControllerFiles;
import dev.fabricbench.engine.module.node.FileMode;
import dev.fabricbench.engine.module.spec.Mistake;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecificationTest {
    private final ModuleCatalog catalog = ModuleCatalog.standard();

    @Test
    void findsAModuleByEachOfItsNames() {
        assertThat(catalog.find("ansible.builtin.yum")).isPresent().isEqualTo(catalog.find("dnf"));
        assertThat(catalog.find("ansible.posix.sysctl")).isPresent().isEqualTo(catalog.find("sysctl"));
        assertThat(catalog.find("community.general.copy")).isEmpty();
    }

    @Test
    void noNameHasTwoMeanings() {
        assertThat(catalog.specs().stream().flatMap(spec -> spec.names().stream()))
                .doesNotHaveDuplicates();
        assertThat(catalog.specs())
                .allSatisfy(spec -> assertThat(Stream.concat(spec.optionNames().stream(), spec.unsupported().stream()))
                        .as(spec.name())
                        .doesNotHaveDuplicates());
    }

    @Test
    void tellsAMisspeltOptionFromAnUnsupportedOne() {
        assertThat(spec("copy").unknownOptions(List.of("dset", "setype", "src")))
                .extracting(Mistake::message)
                .containsExactly(
                        "copy: unknown option 'dset'. Did you mean 'dest'?",
                        "copy: option 'setype' is not supported. docs/reference/modules.md lists what is.");
    }

    @Test
    void reportsAllMistakesButJudgesNoTemplate() {
        Map<String, Object> given = Map.of("src", "a", "content", "b", "mode", "rw", "force", "{{ wanted }}");

        assertThat(spec("copy").mistakes(given, value -> value.toString().contains("{{")))
                .extracting(Mistake::message)
                .containsExactly(
                        "copy: option 'mode' must be octal like '0644' or symbolic like 'u=rw,go=r', not 'rw'.",
                        "copy: option 'dest' is required.",
                        "copy: give only one of 'src', 'content'.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"u=rw,go=r", "a+X", "g=u", "o-rwx", "+x", "=r", "u+s,g+s,+t", "ug+w-x", "go=", "4711"})
    void aModeMeansWhatItMeansToChmod(String mode, @TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        Exec.of("sh", "-c", "umask 022; chmod 754 \"$1\"; chmod -- \"$0\" \"$1\"", mode, file)
                .run()
                .assertSuccess();

        assertThat(FileMode.TYPE.convert(mode).applyTo(0754, false, 022)).isEqualTo(ControllerFiles.permissions(file));
    }

    private ModuleSpec spec(String name) {
        return catalog.find(name).orElseThrow().spec();
    }
}
