package dev.fabricbench.engine.template.library;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Builtin;
import dev.fabricbench.engine.template.language.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tests of a path on this machine. */
enum FileTest implements Builtin {
    ABS,
    EXISTS,
    LINK_EXISTS,
    FILE,
    DIRECTORY,
    LINK,
    SAME_FILE;

    @Override
    public String signature() {
        return this == SAME_FILE ? "other" : "";
    }

    @Override
    public Object apply(Call call) {
        Path path = path(call.text());
        return switch (this) {
            case ABS -> call.text().startsWith("/");
            case EXISTS -> Files.exists(path);
            case LINK_EXISTS -> Files.exists(path) || Files.isSymbolicLink(path);
            case FILE -> Files.isRegularFile(path);
            case DIRECTORY -> Files.isDirectory(path);
            case LINK -> Files.isSymbolicLink(path);
            case SAME_FILE -> isSame(path, path(call.text("other")));
        };
    }

    /** Java takes an empty path for the current folder; in Python it names nothing, like a path under a device. */
    private static Path path(String text) {
        return Path.of(text.isEmpty() ? "/dev/null/nothing" : text);
    }

    private static boolean isSame(Path first, Path second) {
        try {
            return Files.isSameFile(first.toRealPath(), second.toRealPath());
        } catch (IOException e) {
            throw new TemplateException("cannot read " + e.getMessage());
        }
    }
}
