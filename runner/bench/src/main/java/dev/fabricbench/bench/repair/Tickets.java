package dev.fabricbench.bench.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.bench.results.HostRecord;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Run;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.bench.results.store.RawLogs;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The folder of tickets within a run's folder. */
public record Tickets(Path runFolder) {
    public Path folder() {
        return runFolder.resolve("tickets");
    }

    /** A host's name is any text, and must not lead out of the folder. */
    public Path fileOf(String host) {
        return folder().resolve(URLEncoder.encode(host, UTF_8).replace("*", "%2A") + ".md");
    }

    /** Writes a ticket for each blamed node. One that never answered is described as the inventory has listed it. */
    public void write(Run run, Blame blame, Map<String, HostRecord> listed) {
        if (blame.byHost().isEmpty()) {
            return;
        }
        Map<String, HostRecord> nodes = new HashMap<>(listed);
        run.nodes().forEach(node -> nodes.put(node.name(), node));
        TicketEvidence evidence = new TicketEvidence(blame, run.launches());
        blame.byHost().forEach((host, findings) -> {
            HostRecord node = nodes.getOrDefault(host, new HostRecord(host, null, null, null, null, Map.of()));
            store(host, Ticket.of(run, node, findings, evidence, this::log));
        });
    }

    /** Takes over an earlier run's ticket, if it has one. */
    public void copy(String host, Tickets earlier) {
        read(earlier.fileOf(host)).ifPresent(text -> store(host, text));
    }

    /** For the nodes that a resumed run no longer blames. */
    public void withdraw(Collection<String> hosts) {
        try {
            for (String host : hosts) {
                Files.deleteIfExists(fileOf(host));
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private void store(String host, String text) {
        try {
            Files.createDirectories(folder());
        } catch (IOException e) {
            throw cannotWrite(e);
        }
        AtomicFile.replace(fileOf(host), text);
    }

    private Optional<String> log(Launch launch) {
        return RawLogs.isPacked(launch) ? Optional.empty() : read(runFolder.resolve(launch.raw()));
    }

    private static Optional<String> read(Path file) {
        try {
            return Optional.of(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private ProblemException cannotWrite(IOException cause) {
        return ProblemException.failed(
                "cannot write in " + folder() + " (" + cause + "). Check the folder's permissions and free space.");
    }
}
