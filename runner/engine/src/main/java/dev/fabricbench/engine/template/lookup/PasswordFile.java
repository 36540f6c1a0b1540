package dev.fabricbench.engine.template.lookup;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Call;
import dev.fabricbench.engine.template.language.SearchPath;
import dev.fabricbench.engine.template.library.PasswordHash;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.engine.template.python.PythonRandom;
import dev.fabricbench.engine.template.python.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The lookup {@code password}: makes a password once, and keeps it in a private file. */
final class PasswordFile {
    private static final List<String> OPTIONS = List.of("length", "chars", "encrypt", "seed");
    private static final String SALT = " salt=";
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = LOWER.toUpperCase(Locale.ROOT);

    private PasswordFile() {}

    /** Runs for one host at a time, so that all hosts get the same new password. */
    static synchronized String lookUp(String term, Call call) {
        List<String> parts = List.of(term.split(" +(?=\\w+=)", 2));
        TermOptions options = new TermOptions(parts.size() > 1 ? parts.get(1) : "", OPTIONS, call);
        SearchPath search = new SearchPath(call.context());
        Path file = search.base().resolve(search.expandHome(parts.get(0)));
        String stored = Files.isRegularFile(file) ? Texts.stripEnd(FileLookup.read(file), null) : null;
        String content = stored != null ? stored : generate(options);
        PasswordHash scheme =
                options.text("encrypt", "").isEmpty() ? null : PasswordHash.named(options.text("encrypt", ""));
        if (scheme != null && !content.contains(SALT)) {
            content += SALT + scheme.newSalt(0);
        }
        if (!content.equals(stored) && !file.equals(Path.of("/dev/null"))) {
            save(file, content);
        }
        List<String> passwordAndSalt = Texts.splitFromEnd(content, SALT, 1);
        return scheme == null ? passwordAndSalt.get(0) : scheme.hash(passwordAndSalt.get(0), passwordAndSalt.get(1), 0);
    }

    private static String generate(TermOptions options) {
        Object chars = options.get("chars");
        List<?> sets = chars == null
                ? List.of("ascii_letters", "digits", ".,:-_")
                : chars instanceof String text ? splitSets(text) : Containers.items(chars);
        StringBuilder alphabet = new StringBuilder();
        for (Object set : sets) {
            alphabet.append(characters(Python.str(set)));
        }
        Object seed = options.get("seed") == null ? null : options.text("seed", "");
        return new PythonRandom(seed)
                .text(options.integer("length", 20), alphabet.toString().replaceAll("[\"']", ""));
    }

    private static List<String> splitSets(String text) {
        List<String> sets = Texts.split(text, ",", -1);
        sets.add(0, text.contains(",,") ? "," : "");
        return sets;
    }

    private static String characters(String set) {
        return switch (set) {
            case "ascii_letters" -> LOWER + UPPER;
            case "ascii_lowercase" -> LOWER;
            case "ascii_uppercase" -> UPPER;
            case "digits" -> "0123456789";
            case "hexdigits" -> "0123456789abcdefABCDEF";
            case "octdigits" -> "01234567";
            case "punctuation" -> "!#$%&()*+,-./:;<=>?@[\\]^_`{|}~";
            case "printable", "whitespace" ->
                throw new TemplateException("the set of characters '" + set + "' is not supported");
            default -> set;
        };
    }

    private static void save(Path file, String content) {
        Path folder = Objects.requireNonNull(file.getParent());
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            // A temporary file is private from the start.
            Path draft = Files.writeString(Files.createTempFile(folder, ".password", null), content + "\n");
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new TemplateException("cannot write " + file + ": " + e);
        }
    }
}
