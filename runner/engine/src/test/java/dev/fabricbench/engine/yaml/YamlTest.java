package dev.fabricbench.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fabricbench.engine.yaml.YamlNode.Mapping;
import dev.fabricbench.engine.yaml.YamlNode.Scalar;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlTest {
    @Test
    void scalarsHaveAnsiblesTypes() {
        assertThat(parse("[yes, y, 0644, 08, 0o7, 1e3, 1.0e+3, 8.10, 1:30, '1']")
                        .value())
                .isEqualTo(List.of(true, "y", 420L, "08", "0o7", "1e3", 1000.0, 8.1, 90L, "1"));
    }

    @Test
    void nodesKeepTheirLineAndSpelling() {
        YamlNode mode =
                ((Mapping) parse("# note\na: 1\nmode: 0644\n")).get("mode").orElseThrow();

        assertThat(mode.location()).hasToString("f.yaml:3");
        assertThat(((Scalar) mode).text()).isEqualTo("0644");
    }

    @Test
    void jsonIsReadByItsOwnRules() {
        assertThat(parse("{\n\t\"a\": 1e3, \"b\": \"\\/\"}").value()).isEqualTo(Map.of("a", 1000.0, "b", "/"));
    }

    @Test
    void ownKeysWinOverMergedOnesAndTheFirstMergeWins() {
        assertThat(parse("{c: 0, <<: [{a: 1}, {a: 2, b: 2, c: 2}]}").value())
                .isEqualTo(Map.of("a", 1L, "b", 2L, "c", 0L));
    }

    @Test
    void unsafeCoversEverythingUnderIt() {
        assertThat(parse("!unsafe {a: ['{{ x }}', plain]}").value())
                .isEqualTo(Map.of("a", List.of(new UnsafeText("{{ x }}"), new UnsafeText("plain"))));
    }

    @ParameterizedTest
    @MethodSource
    void refuses(String text, String place, String reason) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(ProblemException.class)
                .hasMessageStartingWith("f.yaml" + place)
                .hasMessageContaining(reason);
    }

    static Stream<Arguments> refuses() {
        return Stream.of(
                arguments("a: 1\nb: !vault |\n  $ANSIBLE_VAULT;1.1", ":2", "Ansible Vault is not supported"),
                arguments("$ANSIBLE_VAULT;1.1;AES256\n6162", "", "Ansible Vault is not supported"),
                arguments("a: !!python/object:os.system x", ":1", "!!python/object:os.system is not supported"),
                arguments("a: 1\nb: {{ x }}", ":2", "needs quotes"),
                arguments("a: 1\nb: {{ x }}/bin", ":2", "needs quotes"),
                arguments("a:\n\tb: 1", ":2", "TAB"),
                arguments("a:\u00a01\nb: 2", ":1", "no-break space"),
                arguments("a:\n\u00a0\u00a0b: 2", ":2", "no-break space"),
                arguments("a:\n  b:\u00a02", ":2", "no-break space"),
                arguments("a:\n-\u00a0b\n-\u00a0c", ":2", "no-break space"),
                arguments("```yaml\na: 1\n```", ":1", "Markdown"),
                arguments("a: 1\n---\nb: 2", ":3", "second YAML document"),
                arguments("a: *.log", ":1", "alias"),
                arguments("a: &x [*x]", ":1", "no complete anchor"),
                arguments("a: 1\nb: \033", ":2", "U+001B"),
                arguments(Named.of("deep YAML", "a: " + "[".repeat(5000)), ":1", "limit of 100"),
                arguments(Named.of("deep JSON", "[".repeat(5000) + "]".repeat(5000)), ":1", "limit of 100"),
                arguments(Named.of("a long line", "a: " + "x".repeat(2 << 20)), ":1", "longer than the limit"),
                arguments(
                        Named.of(
                                "aliases of long text",
                                "a: &a " + "x".repeat(10_000) + "\nb: [" + "*a, ".repeat(7000) + "]"),
                        ":2",
                        "characters, with aliases expanded"),
                arguments(Named.of("a billion aliases", aliasesOfAliases()), ":", "with aliases expanded"));
    }

    private static String aliasesOfAliases() {
        StringBuilder text = new StringBuilder("a0: &a0 x\n");
        for (int level = 1; level < 10; level++) {
            text.append("a" + level + ": &a" + level + " [" + ("*a" + (level - 1) + ", ").repeat(10) + "]\n");
        }
        return text.toString();
    }

    private static YamlNode parse(String text) {
        return Yaml.parse(text, "f.yaml");
    }
}
