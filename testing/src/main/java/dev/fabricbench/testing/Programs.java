package dev.fabricbench.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the programs that scripts/test installs. A missing one skips the test, or fails it when CI=true. */
public final class Programs {
    public static final Path CACHE = variable("FABRICBENCH_CACHE")
            .orElseGet(() -> variable("XDG_CACHE_HOME")
                    .orElseGet(() -> Path.of(System.getenv("HOME"), ".cache"))
                    .resolve("fabricbench"));

    private Programs() {}

    public static Path onPath(String program) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin:/sbin").split(":"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> missing(program + " is not on PATH"));
    }

    /** A program of one of the conda-forge environments in the cache folder. */
    public static Path conda(String environment, String program) {
        return cached(environment + "/bin/" + program, "micromamba, mamba or conda");
    }

    /** A file in the cache folder, which scripts/test fetches with the named installer. */
    public static Path cached(String file, String installer) {
        Path path = CACHE.resolve(file);
        return Files.exists(path) ? path : missing(file + " is missing; it needs " + installer + " on PATH");
    }

    private static Path missing(String reason) {
        return "true".equals(System.getenv("CI")) ? fail(reason) : abort(reason);
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}
