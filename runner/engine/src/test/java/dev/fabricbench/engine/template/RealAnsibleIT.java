package dev.fabricbench.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.engine.template.RecordedCases.Case;
import dev.fabricbench.engine.template.jinja.Catalog;
import dev.fabricbench.engine.template.language.PluginType;
import dev.fabricbench.engine.template.library.Methods;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks the real ansible-core, where {@link RecordedAnswersTest} trusts a recording. */
class RealAnsibleIT {
    private static final List<String> VALUES = List.of(
            "none",
            "true",
            "0",
            "(-7)",
            "2.5",
            "''",
            "'16'",
            "' a,B é'",
            "[]",
            "numbers",
            "['b', 'A']",
            "[[1, 2], [3, 4]]",
            "{}",
            "limits",
            "(1, 'a')",
            "missing");
    private static final List<String> ARGUMENTS =
            List.of("", "none", "0", "2", "(-1)", "'a'", "''", "[1]", "'a', 'b'", "2, 1");
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "/", "//", "%", "**", "~", "==", "<", ">=", "in", "and", "or");
    /** These depend on chance, the clock, the current folder or the order of a hash set, or are not in ansible-core. */
    private static final Set<String> INCOMPARABLE = Set.of(
            "random",
            "shuffle",
            "strftime",
            "realpath",
            "relpath",
            "union",
            "symmetric_difference",
            "difference",
            "intersect",
            "password_hash",
            "ipaddr",
            "ipv4",
            "ipv6",
            "ipmath",
            "ipsubnet",
            "nthhost");

    @TempDir
    private Path scratch;

    @Test
    void theRecordingsAreAnsiblesAnswers() throws IOException {
        List<Case> recorded = RecordedCases.ofCore().stream()
                .flatMap(file -> RecordedCases.in(file).stream())
                .toList();

        assertThat(ask(recorded.stream().map(Case::text).toList())).isEqualTo(recorded);
    }

    @Test
    @Tag("full")
    void everyBuiltinOnEveryKindOfValueGivesAnsiblesAnswerOrAnError() throws IOException {
        Answers answers = new Answers(scratch);
        List<String> differences = new ArrayList<>();
        for (Case asked : ask(matrix())) {
            String answer = answers.to(asked.text());
            if (!answer.equals(asked.answer()) && !answer.equals("error") && !answer.equals("undefined")) {
                differences.add(asked.describe(answer));
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static List<String> matrix() {
        Set<String> forms = new TreeSet<>();
        for (String arguments : ARGUMENTS) {
            Catalog.names(PluginType.FILTER).stream()
                    .filter(name -> !INCOMPARABLE.contains(name))
                    .forEach(name -> forms.add(" | " + name + "(" + arguments + ")"));
            Catalog.names(PluginType.TEST).stream()
                    .filter(name -> name.matches("\\w+"))
                    .forEach(name -> forms.add(" is " + name + "(" + arguments + ")"));
        }
        OPERATORS.forEach(operator -> VALUES.forEach(value -> forms.add(" " + operator + " " + value)));
        List<String> cases = new ArrayList<>();
        VALUES.forEach(value -> forms.forEach(form -> cases.add("{{ " + value + form + " }}")));
        Map.of("''", "", "' a,B é'", "", "numbers", List.of(), "limits", Map.of())
                .forEach((owner, kind) -> Methods.of(kind)
                        .forEach(method -> ARGUMENTS.forEach(arguments ->
                                cases.add("{{ " + owner + "." + method.jinjaName() + "(" + arguments + ") }}"))));
        // A known difference: ansible-core 2.20.3 counts nothing in a variable's list.
        cases.removeIf(text -> text.contains("numbers.count("));
        return cases;
    }

    private List<Case> ask(List<String> cases) throws IOException {
        Path questions = Files.write(scratch.resolve("cases.tsv"), cases);
        String answers = Exec.of(
                        Programs.conda("ansible", "python"),
                        "-B",
                        "-X",
                        "utf8",
                        RecordedCases.FOLDER.resolve("record.py"),
                        questions)
                .limit(Duration.ofMinutes(20))
                .run()
                .assertSuccess()
                .stdout();
        return RecordedCases.in(Files.writeString(questions, answers));
    }
}
