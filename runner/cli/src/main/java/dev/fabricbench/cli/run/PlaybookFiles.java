package dev.fabricbench.cli.run;

import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.UserPaths;
import dev.fabricbench.engine.playbook.load.PlaybookSource;
import dev.fabricbench.engine.task.TaskOptions;
import dev.fabricbench.remote.connection.TempFileCleaner;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import dev.fabricbench.remote.problem.Suggestions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the command line's PLAYBOOK arguments into files. Bundled ones are unpacked for the length of the run. */
final class PlaybookFiles {
    private final Lifecycle life;
    private @Nullable Path unpacked;

    PlaybookFiles(Lifecycle life) {
        this.life = life;
    }

    /** The name without its folder and extension. */
    static String title(String argument) {
        return argument.replaceAll(".*/|\\.(ya?ml|json)$", "");
    }

    List<PlaybookSource> find(RunRequest request) {
        Problems problems = new Problems();
        List<PlaybookSource> sources = request.playbooks().stream()
                .flatMap(argument -> problems
                        .attempt(() -> Bundle.isMeantBy(argument)
                                ? PlaybookSource.bundled(
                                        unpacked().resolve("playbooks").resolve(argument + ".yaml"))
                                : new PlaybookSource(
                                        find(argument),
                                        keywords(request),
                                        request.config().variables(),
                                        true))
                        .stream())
                .toList();
        problems.throwIfAny(ProblemException.Category.CANNOT_START);
        return sources;
    }

    /** The keywords that Ansible's settings give, but for those that the command line overrides. */
    private static Map<Keyword, Object> keywords(RunRequest request) {
        Map<Keyword, Object> keywords = new HashMap<>(request.config().keywords());
        TaskOptions.Login login = request.options().tasks().login();
        login.connection().ifPresent(unused -> keywords.remove(Keyword.CONNECTION));
        login.becomeUser().ifPresent(unused -> keywords.remove(Keyword.BECOME_USER));
        if (login.become()) {
            keywords.remove(Keyword.BECOME);
        }
        if (request.options().forceHandlers()) {
            keywords.remove(Keyword.FORCE_HANDLERS);
        }
        return keywords;
    }

    private static Path find(String argument) {
        Path file = UserPaths.expand(argument);
        if (Files.exists(file) && !Files.isDirectory(file)) {
            return file;
        }
        List<String> bundled = Bundle.playbooks();

        String advice = Suggestions.nearest(title(argument), bundled)
                .map(name -> "Did you mean the bundled '" + name + "'?")
                .orElse("The bundled ones are: " + String.join(", ", bundled) + ".");
        throw ProblemException.cannotStart("the playbook '" + argument + "' "
                + (Files.isDirectory(file) ? "is a folder. " : "does not exist. ") + advice);
    }

    private Path unpacked() {
        if (unpacked == null) {
            try {
                Path folder = Files.createTempDirectory("fabricbench-playbooks-");
                life.defer(() -> remove(folder));
                TempFileCleaner.removeAtExit(folder);
                Bundle.writeTo(folder);
                life.screen().rename(folder, "bundled:");
                unpacked = folder;
            } catch (IOException e) {
                throw new UncheckedIOException("cannot unpack the bundled playbooks: " + e, e);
            }
        }
        return unpacked;
    }

    private static void remove(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot remove " + folder + ": " + e, e);
        }
    }
}
