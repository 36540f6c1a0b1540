package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes a folder's run.json. */
public final class RunFile {
    public static final String NAME = "run.json";

    private RunFile() {}

    /** Writes run.json alone, which is all that {@code compare} and {@code history} need. */
    public static void write(Path folder, Run run) {
        AtomicFile.replace(folder.resolve(NAME), stream -> {
            Json.MAPPER.writer(new RecordPerLine()).writeValue(stream, run);
            stream.write('\n');
        });
    }

    /** The run as its journal has it. Where run.json is behind, as during a sweep, the results are worked out anew. */
    public static Run read(Path folder) {
        Run stored = stored(folder);
        if (stored.format() == FormatOne.FORMAT) {
            return FormatOne.migrate(stored);
        }
        if (!Files.exists(folder.resolve(Journal.NAME))) {
            return stored;
        }
        List<Launch> launches = Journal.open(folder).launches();
        if (launches.size() == stored.launchCount()) {
            return stored.withLaunches(launches);
        }
        RunState state = RunState.replay(stored, launches);
        if (launches.size() < stored.launchCount()) {
            state.observe(
                    Finding.warning(
                            "journal-short",
                            Journal.NAME + " has only " + launches.size() + " of the " + stored.launchCount()
                                    + " launches that " + NAME + " counts, and these results are of those.",
                            "Copy the file again if it was cut short on its way here. --resume makes the missing launches again."));
        }
        return state.toRun(false, launches);
    }

    /** As the file has it, in whichever format. */
    static Run stored(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.isRegularFile(file)) {
            throw ProblemException.cannotStart(
                    "there is no " + NAME + " in " + folder + ". Name the folder of a run that measured something.");
        }
        try {
            int format = format(file);
            if (format < 1) {
                throw ProblemException.cannotStart(file + " is not a run of fabricbench: it has no format.");
            }
            if (format > Run.FORMAT) {
                throw ProblemException.cannotStart(
                        file + " has format " + format + ". Open it with the newer release that wrote it.");
            }
            Run run = Json.MAPPER.readValue(file.toFile(), Run.class);
            MissingFields.first(run).ifPresent(place -> {
                throw ProblemException.cannotStart(
                        file + ": not a valid " + NAME + ": it has no value at " + place + ".");
            });
            return run;
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            throw ProblemException.cannotStart(
                    new Location(file.toString(), line) + ": not a valid " + NAME + ": " + Json.reason(e));
        } catch (IOException e) {
            throw ProblemException.cannotStart("cannot read " + e.getMessage());
        }
    }

    /** Reads no further than the field, which comes first as a rule. */
    private static int format(Path file) throws IOException {
        try (JsonParser json = Json.MAPPER.createParser(file.toFile())) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                    json.nextToken();
                    if (field.equals("format")) {
                        return json.getValueAsInt();
                    }
                    json.skipChildren();
                }
            }
            return 0;
        }
    }
}
