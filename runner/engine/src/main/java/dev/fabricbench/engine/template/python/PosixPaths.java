package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Python's {@code posixpath}, which works on text and keeps what Java's paths would tidy away. */
public final class PosixPaths {
    private PosixPaths() {}

    public static String basename(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static String dirname(String path) {
        String head = path.substring(0, path.lastIndexOf('/') + 1);
        String stripped = Texts.stripEnd(head, "/");
        return stripped.isEmpty() ? head : stripped;
    }

    public static String join(String head, String tail) {
        return tail.startsWith("/") ? tail : head.isEmpty() || head.endsWith("/") ? head + tail : head + "/" + tail;
    }

    public static Tuple splitExtension(String path) {
        int dot = Texts.stripStart(basename(path), ".").contains(".") ? path.lastIndexOf('.') : path.length();
        return Tuple.pair(path.substring(0, dot), path.substring(dot));
    }

    public static String normalize(String path) {
        String root = path.startsWith("//") && !path.startsWith("///") ? "//" : path.startsWith("/") ? "/" : "";
        Deque<String> kept = new ArrayDeque<>();
        for (String part : parts(path)) {
            if (!part.equals("..")
                    || (kept.isEmpty() ? root.isEmpty() : kept.getLast().equals(".."))) {
                kept.add(part);
            } else {
                kept.pollLast();
            }
        }
        return root.isEmpty() && kept.isEmpty() ? "." : root + String.join("/", kept);
    }

    public static String absolute(String path) {
        return normalize(join(Path.of("").toAbsolutePath().toString(), path));
    }

    public static String relative(String path, String start) {
        List<String> target = parts(absolute(path));
        List<String> origin = parts(absolute(start));
        int shared = sharedParts(target, origin);
        return normalize(
                "../".repeat(origin.size() - shared) + String.join("/", target.subList(shared, target.size())));
    }

    public static String common(String a, String b) {
        if (a.startsWith("/") != b.startsWith("/")) {
            throw new TemplateException("cannot mix absolute and relative paths");
        }
        return (a.startsWith("/") ? "/" : "") + String.join("/", parts(a).subList(0, sharedParts(parts(a), parts(b))));
    }

    private static int sharedParts(List<String> a, List<String> b) {
        int difference = Python.firstDifference(a, b);
        return difference < 0 ? Math.min(a.size(), b.size()) : difference;
    }

    private static List<String> parts(String path) {
        List<String> parts = Texts.split(path, "/", -1);
        parts.removeAll(List.of("", "."));
        return parts;
    }
}
