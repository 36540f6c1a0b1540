package dev.fabricbench.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.template.jinja.Catalog;
import dev.fabricbench.engine.template.jinja.Global;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.PluginType;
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

/** Holds the tables of docs/reference/expressions.md to the code. */
class ExpressionsPageTest {
    private final String page = TextFiles.read(Project.ROOT.resolve("docs/reference/expressions.md"));

    @Test
    void listsEveryFilterTestAndLookup() {
        assertThat(namesUnder("Filters")).hasSameElementsAs(Catalog.names(PluginType.FILTER));
        assertThat(namesUnder("Tests")).hasSameElementsAs(Catalog.names(PluginType.TEST));
        assertThat(namesUnder("Lookups")).hasSameElementsAs(Catalog.names(PluginType.LOOKUP));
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
