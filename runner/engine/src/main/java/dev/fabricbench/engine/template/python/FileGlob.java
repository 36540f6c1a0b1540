package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.yaml.Glob;
import dev.fabricbench.engine.yaml.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Python's {@code glob}, for regular files, in the order of their names. */
public final class FileGlob {
    private FileGlob() {}

    public static List<String> files(String pattern) {
        List<String> paths = List.of(pattern.startsWith("/") ? "/" : "");
        for (String part : Texts.split(pattern, "/", -1)) {
            List<String> longer = new ArrayList<>();
            for (String folder : paths) {
                for (String name : Glob.hasWildcards(part) ? namesIn(Path.of(folder), part) : List.of(part)) {
                    longer.add(PosixPaths.join(folder, name));
                }
            }
            paths = longer;
        }
        return new ArrayList<>(paths.stream()
                .filter(path -> Files.isRegularFile(Path.of(path)))
                .toList());
    }

    private static List<String> namesIn(Path folder, String wildcard) {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return List.of();
        }
        return TextFiles.list(folder).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .filter(name -> wildcard.startsWith(".") || !name.startsWith("."))
                .filter(Glob.compile(wildcard).asMatchPredicate())
                .toList();
    }
}
