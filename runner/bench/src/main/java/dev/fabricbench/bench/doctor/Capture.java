package dev.fabricbench.bench.doctor;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostCapture;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.store.AtomicFile;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that doctor read of a cluster. Every verdict of doctor is a function of it, so a file can stand in for the nodes.
 *
 * @param format that of the file
 * @param hosts those that could be inspected
 * @param losses the findings about hosts that could not be examined to the end
 */
public record Capture(@JsonProperty("doctor_capture") int format, List<HostCapture> hosts, List<Finding> losses) {
    static final int FORMAT = 1;

    private static final int LARGEST_FILE = 256 << 20;

    public static Capture read(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            // A pipe tells no size.
            byte[] bytes = Files.size(file) > LARGEST_FILE ? null : stream.readNBytes(LARGEST_FILE + 1);
            if (bytes == null || bytes.length > LARGEST_FILE) {
                throw unusable(file, "it is larger than " + ByteSizes.exact(LARGEST_FILE));
            }
            Capture capture = Json.MAPPER.readValue(bytes, Capture.class);
            if (capture == null || capture.format < 1 || (capture.hosts.isEmpty() && capture.losses.isEmpty())) {
                throw unusable(file, "it is no capture");
            }
            if (capture.format > FORMAT) {
                throw ProblemException.cannotStart(file + " was captured by a newer fabricbench, in format "
                        + capture.format + ". Replay it with that one.");
            }
            if (capture.hosts.stream().map(HostCapture::name).distinct().count() < capture.hosts.size()) {
                throw unusable(file, "two hosts have one name");
            }
            return capture;
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw unusable(file, "it is damaged" + line + ", or is no capture");
        } catch (NoSuchFileException e) {
            throw unusable(file, "there is no such file");
        } catch (IOException e) {
            throw unusable(file, "it cannot be read (" + e.getMessage() + ")");
        }
    }

    public Capture {
        hosts = List.copyOf(hosts);
        losses = List.copyOf(losses);
    }

    public void write(Path file) {
        AtomicFile.replace(file, Json.text(this) + "\n");
    }

    /** As if all hosts had these variables too. */
    public Capture with(Map<String, String> variables) {
        return new Capture(
                format, hosts.stream().map(host -> host.with(variables)).toList(), losses);
    }

    /** Runs every check. */
    public DoctorResult examine() {
        Set<String> lost =
                losses.stream().flatMap(loss -> loss.hosts().stream()).collect(toSet());
        List<HostFacts> nodes = HostCapture.restore(hosts).stream()
                .filter(node -> !lost.contains(node.name()))
                .map(node -> node.withoutWaysTo(lost))
                .toList();
        return DoctorResult.of(
                new ClusterFacts(nodes),
                losses,
                losses.stream()
                        .filter(loss -> loss.code().equals("node-unreachable"))
                        .flatMap(loss -> loss.hosts().stream())
                        .toList());
    }

    private static ProblemException unusable(Path file, String why) {
        return ProblemException.cannotStart(
                "cannot replay " + file + ": " + why + ". Give it a file that 'doctor --capture' wrote.");
    }
}
