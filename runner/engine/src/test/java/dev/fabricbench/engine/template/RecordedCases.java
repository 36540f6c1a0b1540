package dev.fabricbench.engine.template;

import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.testing.Project;
import java.nio.file.Path;
import java.util.List;

/** Expressions with the answers that ansible-core gave. record.py in their folder describes the format. */
final class RecordedCases {
    static final Path FOLDER = Project.ROOT.resolve("runner/engine/src/test/resources/expressions");

    record Case(String text, String answer) {
        String describe(String otherAnswer) {
            return text + "  gave " + otherAnswer + ", not " + answer;
        }
    }

    private RecordedCases() {}

    /** Lists the files whose answers need ansible-core alone. */
    static List<Path> ofCore() {
        return TextFiles.list(FOLDER.resolve("cases"));
    }

    static List<Path> ofExtras() {
        return TextFiles.list(FOLDER.resolve("extras"));
    }

    static List<Case> in(Path file) {
        return TextFiles.read(file)
                .lines()
                .map(line -> line.split("\t", 2))
                .map(parts -> new Case(parts[0], parts[1]))
                .toList();
    }
}
