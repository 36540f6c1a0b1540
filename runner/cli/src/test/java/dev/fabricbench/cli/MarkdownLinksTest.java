package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every relative link of the manual leads to a file, and its anchor to a heading of that file. */
class MarkdownLinksTest {
    private static final Pattern FENCED_CODE = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern INLINE_CODE = Pattern.compile("`[^`]*`");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+://)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    @Test
    void theManualHasNoBrokenLink() throws IOException {
        List<Path> pages;
        try (Stream<Path> files = Stream.concat(Files.list(Project.ROOT), Files.walk(Project.ROOT.resolve("docs")))) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            brokenLinks(page).forEach(link -> broken.add(Project.ROOT.relativize(page) + ": " + link));
        }

        assertThat(pages).contains(Project.ROOT.resolve("README.md"), Project.ROOT.resolve("docs/glossary.md"));
        assertThat(broken).isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsABrokenLink(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("page.md"), """
                # What `--up` does

                [here](#what---up-does), [file](page.md), [outside](https://example.org/x), `[code](no.md)`,
                [file](gone.md) and [heading](page.md#comment)

                ```sh
                # comment
                ```
                """);

        assertThat(brokenLinks(page)).containsExactly("](gone.md)", "](page.md#comment)");
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        var link = RELATIVE_LINK.matcher(INLINE_CODE.matcher(prose(page)).replaceAll(""));
        while (link.find()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            String anchor = link.group(2);
            if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
                broken.add(link.group());
            }
        }
        return broken;
    }

    /** GitHub's anchors: a heading in lower case, without punctuation, and with hyphens for spaces. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return FENCED_CODE.matcher(Files.readString(page, UTF_8)).replaceAll("");
    }
}
