package dev.fabricbench.bench.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.Capture;
import dev.fabricbench.bench.fabric.Fabric;
import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every machine of the gallery is read as its file says, passes doctor, and fails it with one rail degraded. */
class GalleryTest {
    static List<String> machines() throws IOException {
        return Machine.names();
    }

    static List<String> withRails() throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : Machine.names()) {
            if (Machine.named(name).reading().rails() != null) {
                names.add(name);
            }
        }
        return names;
    }

    @ParameterizedTest
    @MethodSource("machines")
    void findsTheFabric(String name) throws IOException {
        Machine.Reading right = Machine.named(name).reading();
        Fabric fabric = Gallery.hardware(Gallery.capture(name)).fabric();
        List<RdmaPort> rails = fabric.ports().stream().filter(RdmaPort::active).toList();

        assertThat(rails).extracting(RdmaPort::name).containsExactlyElementsOf(Braces.expand(right.rails()));
        assertThat(rails).allSatisfy(rail -> {
            assertThat(rail.kind()).isEqualTo(right.kind());
            assertThat(rail.rate().map(rate -> Math.round(rate * 8 / 1e9) + " Gb/s"))
                    .isEqualTo(Optional.ofNullable(right.rate()));
        });
        assertThat(fabric.interfaces())
                .filteredOn(net -> net.address().isPresent())
                .extracting(NetworkInterface::name)
                .containsExactlyElementsOf(Braces.expand(right.interfaces()));
        assertThat(fabric.leftOut())
                .extracting(left -> left.port().name() + " " + left.reason())
                .containsExactlyInAnyOrderElementsOf(right.leftOut().entrySet().stream()
                        .flatMap(reason ->
                                Braces.expand(reason.getValue()).stream().map(port -> port + " " + reason.getKey()))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("machines")
    void passesDoctor(String name) throws IOException {
        assertThat(Gallery.faults(Gallery.capture(name)))
                .extracting(fault -> fault.replaceFirst("^(\\S+ \\S+).*", "$1"))
                .as("%s", Gallery.faults(Gallery.capture(name)))
                .containsExactlyElementsOf(
                        Braces.expand(Machine.named(name).reading().warnings()).stream()
                                .map("warning "::concat)
                                .toList());
    }

    @ParameterizedTest
    @MethodSource("withRails")
    void doctorNamesARailThatIsDownOrSlowAndNoOther(String name) {
        Capture healthy = Gallery.capture(name);
        String host = healthy.hosts().get(healthy.hosts().size() - 1).name();
        RdmaPort rail = Gallery.hardware(healthy).fabricPorts().stream()
                .filter(RdmaPort::active)
                .reduce((first, second) -> second)
                .orElseThrow();

        assertThat(errors(Gallery.withHardware(healthy, rail.folder() + "/state=1: DOWN")))
                .containsExactly("rdma-port-down " + host + " " + rail.name());
        if (rail.rate().isPresent() && rail.bond().isEmpty()) {
            assertThat(errors(Gallery.withHardware(healthy, rail.folder() + "/rate=10 Gb/sec (1X FDR10)")))
                    .containsExactly("link-rate-low " + host + " " + rail.name());
        }
    }

    private static List<String> errors(Capture capture) {
        return capture.examine().findings().stream()
                .filter(Finding::isError)
                .map(error -> error.code() + " " + Words.place(error))
                .toList();
    }
}
