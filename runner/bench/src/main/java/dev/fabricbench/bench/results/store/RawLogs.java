package dev.fabricbench.bench.results.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.results.Launch;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A run's raw/ folder, with a file for each launch's command and output, in folders that stay small. */
public final class RawLogs {
    private static final String RAW = "raw";
    static final String PACKS = RAW + "/rounds/";
    private static final int LONGEST_LABEL = 80;
    private static final int PER_FOLDER = 500;

    private final Path folder;
    private int number;

    RawLogs(Path folder, int launches) {
        this.folder = folder;
        this.number = launches;
    }

    /** Whether the launch's log is one of many in a compressed file. */
    public static boolean isPacked(Launch launch) {
        return launch.raw().startsWith(PACKS);
    }

    /** Creates an empty file, and returns its name relative to the run's folder. */
    String create(String label) {
        String name;
        do {
            String shelf = ++number <= PER_FOLDER
                    ? RAW
                    : String.format(Locale.ROOT, "%s/%03d", RAW, (number - 1) / PER_FOLDER);
            name = String.format(
                    Locale.ROOT,
                    "%s/%04d-%." + LONGEST_LABEL + "s.log",
                    shelf,
                    number,
                    label.replaceAll("[^\\w.]+", "-"));
        } while (Files.exists(folder.resolve(name)));
        Path file = folder.resolve(name);
        try {
            if (!Files.isDirectory(requireNonNull(file.getParent()))) {
                Files.createDirectories(file.getParent());
            }
            Files.createFile(file);
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(file, e);
        }
        return name;
    }

    /** The files of these launches, their servers' included, which begin with the same number. */
    List<Path> filesOf(List<Launch> launches) {
        Map<Path, Set<String>> numbers = launches.stream()
                .map(launch -> folder.resolve(launch.raw()))
                .collect(groupingBy(log -> requireNonNull(log.getParent()), mapping(RawLogs::numberOf, toSet())));
        List<Path> files = new ArrayList<>();
        numbers.forEach(
                (shelf, wanted) -> Stream.of(requireNonNullElse(shelf.toFile().list(), new String[0]))
                        .map(shelf::resolve)
                        .filter(file -> wanted.contains(numberOf(file)))
                        .forEach(files::add));
        files.sort(Comparator.naturalOrder());
        return files;
    }

    /** Copies files into one that {@code zless} reads, each under its name, and returns that one's name. */
    String pack(List<Path> files, int firstLaunch) {
        String name = String.format(Locale.ROOT, "%s%03d/%07d.log.gz", PACKS, firstLaunch / 100_000, firstLaunch + 1);
        Path archive = folder.resolve(name);
        try {
            Files.createDirectories(archive.getParent());
        } catch (IOException e) {
            throw AtomicFile.cannotWrite(archive, e);
        }
        AtomicFile.replace(archive, stream -> {
            GZIPOutputStream packed = new GZIPOutputStream(stream);
            for (Path file : files) {
                packed.write(("\n==> " + file.getFileName() + " <==\n").getBytes(UTF_8));
                try (InputStream log = new FileInputStream(file.toFile())) {
                    log.transferTo(packed);
                }
            }
            packed.finish();
        });
        return name;
    }

    /** Deletes files, and the folders that this leaves empty. What cannot be deleted only takes room. */
    void delete(List<Path> files) {
        files.forEach(file -> file.toFile().delete());
        files.stream()
                .map(Path::getParent)
                .distinct()
                .forEach(shelf -> shelf.toFile().delete());
    }

    private static String numberOf(Path file) {
        return file.getFileName().toString().split("-", 2)[0];
    }
}
