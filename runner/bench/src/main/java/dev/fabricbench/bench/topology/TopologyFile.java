package dev.fabricbench.bench.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.parse.TerminalText;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** The file that {@code fabric_topology} names. Its content tells which format it has. */
public final class TopologyFile {
    /** Over twice what ibnetdiscover prints for the 48,000 addresses that a subnet can have. */
    static final int MOST_BYTES = 64 << 20;

    private static final int LONGEST_LINE = 1 << 20;
    private static final int LONGEST_IB_LINE = 1000;

    private TopologyFile() {}

    /** Refuses a file that no step could use, which needs no node and so costs nothing. */
    public static void check(String file) {
        read(file);
    }

    static Cabling read(String file) {
        List<String> lines = lines(file);
        if (lines.stream().anyMatch(SlurmTopology::recognises)) {
            SlurmTopology topology = SlurmTopology.read(lines, file);
            if (topology.leavesByHost().isEmpty()) {
                throw refusal(file, "no switch has Nodes here. Blocks are not switches, so set fabric_switch instead.");
            }
            return topology;
        }
        if (lines.stream().allMatch(line -> line.length() <= LONGEST_IB_LINE)
                && lines.stream().anyMatch(IbNetDiscover::recognises)) {
            return IbNetDiscover.read(lines, file);
        }
        throw refusal(
                file,
                "this is neither the output of ibnetdiscover nor Slurm's topology.conf. For fabric_topology, save"
                        + " what `ibnetdiscover` or `scontrol show topology` prints.");
    }

    /** Decodes leniently, since a node's description is any 64 bytes. */
    private static List<String> lines(String file) {
        String text = new String(bytes(file), UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw refusal(file, "this looks like UTF-16, or binary data. Save the file with the encoding UTF-8.");
        }
        List<String> lines = TerminalText.plain(text).lines().map(String::strip).toList();
        if (lines.stream().anyMatch(line -> line.length() > LONGEST_LINE)) {
            throw refusal(file, "a line is longer than the limit of 1 MiB. Write its nodes as ranges.");
        }
        return lines;
    }

    private static byte[] bytes(String file) {
        String path = file.startsWith("~/") ? System.getProperty("user.home") + file.substring(1) : file;
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw refusal(
                        file,
                        "the file is larger than the limit of " + (MOST_BYTES >> 20)
                                + " MiB. Keep only the switches of the nodes to be measured.");
            }
            return bytes;
        } catch (NoSuchFileException | InvalidPathException e) {
            throw refusal(
                    file,
                    "there is no such file. fabric_topology names a file on this machine, from the current folder.");
        } catch (IOException e) {
            throw refusal(file, "fabric_topology must name a file that you may read (" + e.getMessage() + ").");
        }
    }

    private static ProblemException refusal(String file, String message) {
        return ProblemException.invalid(Location.of(file), message);
    }
}
