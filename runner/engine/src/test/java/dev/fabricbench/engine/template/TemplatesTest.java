package dev.fabricbench.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the recorded answers cannot show: laziness, messages, limits and files. */
class TemplatesTest {
    private static final Scope NOTHING = Scope.data(Map.of());

    private final Templates templates = new Jinja(Map.of());

    @TempDir
    private Path folder;

    @Test
    void hostvarsEvaluatesInTheOtherHostsScopeAndTouchesNoOther() {
        List<String> asked = new ArrayList<>();
        HostVariables hosts = new HostVariables() {
            @Override
            public Collection<String> hosts() {
                return List.of("a", "b");
            }

            @Override
            public Scope scopeOf(String host) {
                asked.add(host);
                return hosts().contains(host)
                        ? Scope.authored(Map.of("name", host, "ib", "{{ name }}-ib", "bad", "{{ 1 / 0 }}"))
                        : null;
            }
        };
        Scope scope = Scope.data(Map.of("hostvars", hosts, "name", "self"));

        assertThat(templates.resolve("{{ hostvars.b.ib }}", scope)).isEqualTo("b-ib");
        assertThat(asked).containsOnly("b");
        assertThat(templates.resolve("{{ hostvars | map('extract', hostvars, 'ib') }}", scope))
                .isEqualTo(List.of("a-ib", "b-ib"));
        assertThat(templates.resolve("{{ hostvars.c.ib | default(vars.name) }}", scope))
                .isEqualTo("self");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ out }}",
                "{{ alias }}",
                "{{ [out] | first }}",
                "{{ lookup('vars', 'out') }}",
                "{{ lookup('items', [out]) }}",
                "{{ out | to_json | from_yaml }}",
                "{% set a %}{{ out }}{% endset %}{{ a }}",
                "{{ lookup('list', '{{ out }}') }}"
            })
    void textFromANodeIsNeverEvaluated(String template) {
        Scope scope = Scope.authored(Map.of("alias", "{{ out }}")).with(Scope.data(Map.of("out", "{{ 6 * 7 }}")));

        assertThat(templates.resolve(template, scope)).isEqualTo("{{ 6 * 7 }}");
    }

    @Test
    void aTemplateCannotChangeAVariable() {
        List<String> nodes = new ArrayList<>(List.of("a"));
        Scope scope = Scope.data(Map.of("groups", Map.of("all", nodes)));

        assertThat(templates.resolve("{{ groups.all.append('b') }}{{ groups.all }}", scope))
                .isEqualTo(List.of("a", "b"));
        assertThat(nodes).containsExactly("a");
    }

    @Test
    void omittedArgumentsAreLeftOut() {
        assertThat(templates.resolveAll(Map.of("mode", "{{ mode | default(omit) }}", "path", "/a"), NOTHING))
                .isEqualTo(Map.of("path", "/a"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            {{ a | defualt(1) }};                    unknown filter 'defualt'. Did you mean 'default'?
            {% if a is defind %}{% endif %};         unknown test 'defind'. Did you mean 'defined'?
            {{ a | map('uper') }};                   Did you mean 'upper'?
            {{ a | selectattr('b', 'equals', 1) }};  unknown test 'equals'
            {{ lookup('fiel', 'a') }};               unknown lookup 'fiel'. Did you mean 'file'?
            {{ a | community.general.json_query }};  Plug-ins in Python are not supported
            {{ result | changed }};                  write 'is changed'
            {{ a + {{ b }} }};                       syntax error: {{ }} cannot stand inside an expression
            {% for a in b %};                        syntax error: 'endfor' is missing
            {{ a == “b” }};                          Use straight quotes
            echo ${#list[@]};                        {% raw %}
            """)
    void checkFindsMistakesWithoutEvaluating(String template, String message) {
        assertThat(templates.check(Map.of("key", List.of(template))))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void checkCoversConditionsAndLoops() {
        assertThat(templates.checkCondition("a is defined and a | int > 1")).isEmpty();
        assertThat(templates.checkCondition("a = 1")).singleElement().asString().contains("syntax error");
        assertThat(templates.checkLookup("items")).isEmpty();
        assertThat(templates.checkLookup("itmes")).contains("unknown lookup 'itmes'. Did you mean 'items'?");
    }

    @Test
    void mistakesInAFileHaveTheirLine() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.j2"),
                "#jinja2: trim_blocks: True\n{# a\nb #}\n{% if true %}\n{{ apps }}\n{% endif %}{{ 1 | nosuch }}");

        assertThat(templates.checkFile(file, Syntax.DEFAULT))
                .map(Problem::location)
                .singleElement()
                .hasToString(file + ":6");
        assertThatThrownBy(() ->
                        templates.render(file, "/a", Syntax.DEFAULT, Scope.authored(Map.of("apps", "{{ root }}/apps"))))
                .hasMessage(file + ":5: in the variable 'apps': 'root' is undefined");
    }

    @Test
    void aFileSavedOnWindowsRendersLikeACleanOne() throws IOException {
        Path file = Files.writeString(
                folder.resolve("my job.sh.j2"),
                "\ufeff#!/bin/sh\r\n{% if true %}\r\n# é {{ ansible_managed }} {{ template_path }}\r\n{% endif %}\r\n");

        assertThat(templates.render(file, "/a", Syntax.DEFAULT, NOTHING))
                .isEqualTo("#!/bin/sh\n# é Ansible managed my job.sh.j2\n");
    }

    @Test
    void aRewrittenFileIsParsedAgain() throws IOException {
        Path file = Files.writeString(folder.resolve("a.j2"), "{{ 1 }}");
        templates.render(file, "/a", Syntax.DEFAULT, NOTHING);

        assertThat(templates.render(Files.writeString(file, "{{ 2 }}"), "/a", Syntax.DEFAULT, NOTHING))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            {{ ping }};                                          recursive loop: the variable
            {{ tree }};                                          holds itself
            {{ forks.a }};                                       recursive loop
            {% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }};  the macro 'm'
            {% set a = [] %}{{ a.append(a) }}{{ a | to_json }};  holds itself
            {{ range(10 ** 12) | list }};                        limit of 5000000 items
            {{ [1] * 10 ** 9 }};                                 limit of 5000000 items
            {{ 'ab' * 10 ** 9 }};                                characters
            {{ '%999999999d' % 1 }};                             characters
            {{ 9 ** (9 ** 9) }};                                 bits
            {{ range(99) | product(repeat=9) }};                 items
            {{ 'a' | center(10 ** 30) }};                        too large
            """)
    void runawayTemplatesStopAtALimit(String template, String message) {
        Scope scope = Scope.authored(Map.of(
                "ping",
                "{{ pong }}",
                "pong",
                "{{ ping }}",
                "tree",
                Map.of("branch", "{{ tree }}"),
                "forks",
                Map.of("a", "{{ [forks.a, forks.a] }}")));

        assertThatThrownBy(() -> templates.resolve(template, scope))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(message);
    }

    @Test
    void nestingDeeperThanTheStackIsAnError() {
        String template = "{{ " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + " }}";

        assertThat(templates.check(template)).containsExactly("the template is nested too deeply");
        assertThatThrownBy(() -> templates.resolve(template, NOTHING)).isInstanceOf(TemplateException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secret + 1",
                "secret > 1",
                "secret | round",
                "secret | from_json",
                "secret | dict2items",
                "'%d' % secret",
                "secret | human_to_bytes",
                "(secret ~ ': [') | from_yaml"
            })
    void messagesDoNotShowValues(String expression) {
        assertThatThrownBy(() -> templates.evaluate(expression, Scope.data(Map.of("secret", "hunter2"))))
                .isInstanceOf(TemplateException.class)
                .hasMessageNotContaining("hunter2");
    }
}
