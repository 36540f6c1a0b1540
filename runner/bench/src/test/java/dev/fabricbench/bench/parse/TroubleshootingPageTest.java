package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** docs/reference/troubleshooting.md has a row for every finding's code, and for no other. */
class TroubleshootingPageTest {
    private static final Pattern IN_SOURCE =
            Pattern.compile("(?:Finding\\.(?:error|warning)|new Finding)\\(\\s*\"([a-z0-9-]+)\"");
    private static final Pattern BY_CONSTANT =
            Pattern.compile("(?s)String ([A-Z_]+) = \"([a-z0-9-]+)\";(?=.*Finding\\.(?:error|warning)\\(\\s*\\1,)");
    private static final Pattern IN_PAGE = Pattern.compile("^\\| `([a-z0-9-]+)` \\|", Pattern.MULTILINE);

    @Test
    void listsExactlyTheCodesThatTheRunnerGives() throws IOException {
        Set<String> codes =
                FailureSignatures.common().stream().map(Signature::code).collect(toCollection(TreeSet::new));
        try (Stream<Path> files = Files.walk(Project.ROOT.resolve("runner"))) {
            for (Path source : files.filter(file -> file.toString().matches(".*/src/main/java/.*\\.java"))
                    .toList()) {
                codes.addAll(codes(IN_SOURCE, source));
                codes.addAll(codes(BY_CONSTANT, source));
            }
        }

        assertThat(codes(IN_PAGE, Project.ROOT.resolve("docs/reference/troubleshooting.md")))
                .containsExactlyInAnyOrderElementsOf(codes);
    }

    private static List<String> codes(Pattern pattern, Path file) throws IOException {
        return pattern.matcher(Files.readString(file))
                .results()
                .map(match -> match.group(match.groupCount()))
                .toList();
    }
}
