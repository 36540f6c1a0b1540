package dev.fabricbench.bench.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.doctor.Doctor;
import dev.fabricbench.bench.doctor.MadeUpCluster;
import dev.fabricbench.bench.doctor.facts.HostCapture;
import dev.fabricbench.bench.fabric.FakeNode;
import dev.fabricbench.bench.fabric.Hardware;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The machines as doctor captures two of each. A test damages the second by changing lines of the capture. */
public final class Gallery {
    private static final Map<String, Capture> CAPTURES = new HashMap<>();

    private Gallery() {}

    public static synchronized Capture capture(String name) {
        TestLab.assumeLinux();
        return CAPTURES.computeIfAbsent(name, first -> {
            try {
                Machine machine = Machine.named(name);
                return machine.capture() == null
                        ? captureTwo(machine)
                        : Capture.read(Machine.FOLDER.resolve(machine.capture()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Capture captureTwo(Machine machine) throws IOException {
        Path folder = Files.createTempDirectory("gallery");
        try (FakeNode a = new FakeNode(folder, "a");
                FakeNode b = new FakeNode(folder, "b")) {
            MachineTree.build(machine, MadeUpCluster.equip(a, a), 1);
            MachineTree.build(machine, MadeUpCluster.equip(b, a), 2);
            return Doctor.capture(List.of(a.remote(), b.remote()), new Cancellation());
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Sets lines of probe.sh on the last host. A key has {@link Braces}, and {@code -KEY} removes all that begin so. */
    public static Capture withHardware(Capture capture, String... lines) {
        return onLast(
                capture,
                host -> new HostCapture(
                        host.name(),
                        host.variables(),
                        changed(host.hardware(), lines),
                        host.facts(),
                        host.connectivity()));
    }

    /** The same for the lines of inspect.sh. */
    public static Capture withFacts(Capture capture, String... lines) {
        return onLast(
                capture,
                host -> new HostCapture(
                        host.name(),
                        host.variables(),
                        host.hardware(),
                        changed(host.facts(), lines),
                        host.connectivity()));
    }

    /** The hardware of the last host. */
    public static Hardware hardware(Capture capture) {
        return HostCapture.restore(capture.hosts())
                .get(capture.hosts().size() - 1)
                .hardware();
    }

    public static List<String> faults(Capture capture) {
        return MadeUpCluster.inShort(capture.examine().findings());
    }

    private static Capture onLast(Capture capture, UnaryOperator<HostCapture> change) {
        List<HostCapture> hosts = new ArrayList<>(capture.hosts());
        hosts.add(change.apply(hosts.remove(hosts.size() - 1)));
        return new Capture(capture.format(), hosts, capture.losses());
    }

    private static Map<String, String> changed(Map<String, String> entries, String... lines) {
        Map<String, String> changed = new TreeMap<>(entries);
        for (String line : lines) {
            String[] parts = line.split("=", 2);
            for (String key : Braces.expand(parts[0])) {
                if (key.startsWith("-")) {
                    assertThat(changed.keySet().removeIf(other -> other.startsWith(key.substring(1))))
                            .as(key)
                            .isTrue();
                } else {
                    changed.put(key, parts[1]);
                }
            }
        }
        return changed;
    }
}
