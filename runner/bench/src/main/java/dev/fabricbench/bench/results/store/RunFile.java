package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes a folder's run.json. */
public final class RunFile {
    public static final String NAME = "run.json";

    private record Header(int format) {}

    private RunFile() {}

    public static void write(Path folder, Run run) {
        AtomicFile.replace(folder.resolve(NAME), stream -> {
            Json.MAPPER.writeValue(stream, run);
            stream.write('\n');
        });
    }

    public static Run read(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.isRegularFile(file)) {
            throw ProblemException.cannotStart(
                    "there is no " + NAME + " in " + folder + ". Name the folder of a run that measured something.");
        }
        try {
            Header header = Json.MAPPER.readValue(file.toFile(), Header.class);
            if (header == null || header.format() < 1) {
                throw ProblemException.cannotStart(file + " is not a run of fabricbench: it has no format.");
            }
            if (header.format() > Run.FORMAT) {
                throw ProblemException.cannotStart(
                        file + " has format " + header.format() + ". Open it with the newer release that wrote it.");
            }
            Run run = Json.MAPPER.readValue(file.toFile(), Run.class);
            MissingFields.first(run).ifPresent(place -> {
                throw ProblemException.cannotStart(
                        file + ": not a valid " + NAME + ": it has no value at " + place + ".");
            });
            return run;
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            String reason = e.getOriginalMessage().lines().findFirst().orElse("");
            throw ProblemException.cannotStart(
                    new Location(file.toString(), line) + ": not a valid " + NAME + ": " + reason);
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + e.getMessage());
        }
    }
}
