package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;

/** What actionlint cannot know of the pipelines that users copy. */
class PipelineExamplesTest {
    private static final String GITLAB = "gitlab/fabricbench.gitlab-ci.yml";
    private static final Pattern COMMAND = Pattern.compile("java -jar runner\\.jar ([^'|\\n]+)");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "github/workflows/fabricbench-measure.yml",
                "github/workflows/fabricbench-preview.yml",
                "github/workflows/fabricbench-sweep.yml",
                GITLAB
            })
    void theRunnerTakesEveryCommand(String example) throws IOException {
        List<String[]> commands = COMMAND.matcher(read(example))
                .results()
                .map(found -> found.group(1).replace("\"", "").split(" "))
                .toList();

        assertThat(commands)
                .isNotEmpty()
                .allSatisfy(words -> new CommandLine(new PlaybookCommand(new Surroundings(Map.of(), Optional.empty())))
                        .addSubcommand(CiCommand.class)
                        .parseArgs(words));
    }

    @Test
    void theGitLabJobIsTenLinesOfYaml() throws IOException {
        String text = read(GITLAB);

        assertThat(text.lines().skip(1).takeWhile(line -> !line.isEmpty())).hasSize(10);
        assertThat(new Yaml().<Map<String, Map<String, Object>>>load(text).get("fabricbench"))
                .containsKeys("resource_group", "script", "after_script");
        assertThat(Project.ROOT.resolve("docs/reference/pipelines.md"))
                .content()
                .contains(text.substring(text.indexOf("fabricbench:"), text.indexOf("\n\n")));
    }

    /** GitLab runs a script's lines in one shell, which ends at the first that fails. */
    @ParameterizedTest
    @CsvSource({"0, 0, 0", "10, 0, 10", "0, 11, 11", "12, 1, 12"})
    void theGitLabJobReportsAfterARejectionAndKeepsTheFirstFailure(int run, int report, int job) throws IOException {
        List<String> script = new Yaml()
                .<Map<String, Map<String, List<String>>>>load(read(GITLAB))
                .get("fabricbench")
                .get("script");
        String java =
                "java() { echo \"$3 $4\"; case $3$4 in acceptance*) return %d ;; cireport) return %d ;; esac; }\n";

        Exec.Result result = Exec.of("sh", "-ec", java.formatted(run, report) + String.join("\n", script))
                .run();

        assertThat(result.assertExit(job).stdout()).contains("ci report");
    }

    /** Provider 2.10.0 asks for both whatever ARM_OIDC_TOKEN holds: pulumi/pulumi-azure-native, issue 2868. */
    @Test
    void theGitLabJobSetsAllThatAzuresProviderAsksOfOidc() throws IOException {
        assertThat(new Yaml()
                        .<Map<String, Map<String, Map<String, Object>>>>load(read(GITLAB))
                        .get(".fabricbench-azure")
                        .get("variables"))
                .containsKeys("ARM_USE_OIDC", "ARM_OIDC_REQUEST_TOKEN", "ARM_OIDC_REQUEST_URL")
                .doesNotContainValue("");
    }

    @ParameterizedTest
    @ValueSource(strings = {GITLAB, "github/actions/fabricbench/action.yml", "../scripts/demo"})
    void buildsTheModuleThatMakesTheJar(String file) throws IOException {
        String module = read(file).replaceFirst("(?s).* --projects (\\S+) .*", "$1");

        assertThat(Project.ROOT.resolve(module).resolve("pom.xml")).content().contains("runner.jar");
    }

    private static String read(String example) throws IOException {
        return Files.readString(Project.ROOT.resolve("examples").resolve(example));
    }
}
