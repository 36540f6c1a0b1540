package dev.fabricbench.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.template.library.Builtin;
import dev.fabricbench.engine.template.library.Catalog;
import dev.fabricbench.engine.template.library.Global;
import dev.fabricbench.engine.template.library.Methods;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.testing.Project;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the tables of docs/expressions.md to the code. */
class ExpressionsPageTest {
    private final String page = TextFiles.read(Project.ROOT.resolve("docs/expressions.md"));

    @Test
    void listsEveryFilterTestAndLookup() {
        assertThat(namesUnder("Filters")).hasSameElementsAs(Catalog.FILTER.names());
        assertThat(namesUnder("Tests")).hasSameElementsAs(Catalog.TEST.names());
        assertThat(namesUnder("Lookups")).hasSameElementsAs(Catalog.LOOKUP.names());
    }

    @Test
    void listsEveryMethodAndFunction() {
        Stream<Builtin> methods = Stream.of("", List.of(), Map.of(), LocalDateTime.MIN, Duration.ZERO)
                .flatMap(owner -> Methods.of(owner).stream());

        assertThat(namesUnder("Methods and functions"))
                .hasSameElementsAs(Stream.concat(methods, Stream.of(Global.values()))
                        .map(Builtin::jinjaName)
                        .toList());
    }

    private List<String> namesUnder(String heading) {
        String section = page.split("\n## " + heading + "\n", 2)[1].split("\n## ", 2)[0];
        return section.lines()
                .filter(line -> line.startsWith("|"))
                .flatMap(row -> Pattern.compile("`([^`]+)`").matcher(row).results())
                .map(name -> name.group(1))
                .toList();
    }
}
