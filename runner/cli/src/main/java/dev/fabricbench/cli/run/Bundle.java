package dev.fabricbench.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The playbooks, roles and templates inside the runner. */
public final class Bundle {
    private static final String ROOT = "bundled/";
    private static final Pattern PLAYBOOK = Pattern.compile("playbooks/([^/]+)\\.yaml");

    private Bundle() {}

    /** The names that stand for bundled playbooks on the command line. */
    public static List<String> playbooks() {
        return files().stream()
                .map(PLAYBOOK::matcher)
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .toList();
    }

    /** Whether an argument names a bundled playbook. A file of the same name comes first. */
    public static boolean isMeantBy(String argument) {
        Path file = UserPaths.expand(argument);
        return (!Files.exists(file) || Files.isDirectory(file)) && playbooks().contains(argument);
    }

    /** Every file, by its path below the folder that it is written to. */
    public static List<String> files() {
        URL root = Bundle.class.getClassLoader().getResource(ROOT);
        try {
            if (root == null) {
                return List.of();
            }
            return root.openConnection() instanceof JarURLConnection jar
                    ? filesIn(jar.getJarFile())
                    : filesIn(Path.of(root.toURI()));
        } catch (IOException | URISyntaxException e) {
            throw ProblemException.cannotStart("cannot read the bundled playbooks: " + e.getMessage());
        }
    }

    /** Writes the files that the folder does not have yet. If one is there with other content, nothing is written. */
    public static void writeTo(Path folder) {
        try {
            Map<Path, byte[]> missing = new LinkedHashMap<>();
            Problems conflicts = new Problems();
            for (String name : files()) {
                Path file = folder.resolve(name);
                byte[] content = read(name);
                if (!Files.exists(file)) {
                    missing.put(file, content);
                } else if (!Arrays.equals(Files.readAllBytes(file), content)) {
                    conflicts.add(
                            Location.of(file.toString()),
                            "differs from the bundled file. Move it away, or choose another folder.");
                }
            }
            conflicts.throwIfAny(ProblemException.Category.CANNOT_START);
            for (Map.Entry<Path, byte[]> file : missing.entrySet()) {
                Files.createDirectories(requireNonNull(file.getKey().getParent()));
                Files.write(file.getKey(), file.getValue());
            }
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot write the playbooks to " + folder + ": " + e);
        }
    }

    /** The content of one of the {@link #files}. */
    public static String text(String name) {
        try {
            return new String(read(name), UTF_8);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read the bundled playbooks: " + e.getMessage());
        }
    }

    private static byte[] read(String name) throws IOException {
        try (InputStream content = requireNonNull(Bundle.class.getResourceAsStream("/" + ROOT + name))) {
            return content.readAllBytes();
        }
    }

    private static List<String> filesIn(JarFile jar) {
        return jar.stream()
                .map(JarEntry::getName)
                .filter(name -> name.startsWith(ROOT) && !name.endsWith("/"))
                .map(name -> name.substring(ROOT.length()))
                .sorted()
                .toList();
    }

    private static List<String> filesIn(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }
}
