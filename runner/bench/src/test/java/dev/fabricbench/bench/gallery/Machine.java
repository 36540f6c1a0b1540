package dev.fabricbench.bench.gallery;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.fabricbench.bench.fabric.LeftOutPort;
import dev.fabricbench.bench.fabric.RdmaPort;
import dev.fabricbench.bench.results.store.Json;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/**
 * A healthy machine of the gallery, with the right reading of it. Lists are words with {@link Braces}.
 *
 * @param capture a file of {@code doctor --capture} beside it, in place of all that describes the hardware
 * @param guest what the firmware calls a virtual machine, which sees no PCI bridges
 * @param iommu the name of one that translates
 * @param switches whether the nth GPU and the nth adapter share a PCIe switch
 * @param files more of them, by their paths below the node's root
 */
record Machine(
        @Nullable String capture,
        @Nullable String guest,
        @Nullable String iommu,
        boolean switches,
        Map<String, String> variables,
        Map<String, String> files,
        Map<String, String> links,
        @Nullable Gpus gpus,
        List<Adapters> adapters,
        Reading reading) {
    static final Path FOLDER = Project.ROOT.resolve("runner/bench/src/test/resources/gallery");

    /** Their driver unless it is NVIDIA's, their PCI device id, their link such as {@code 32 x16}, and their addresses. */
    record Gpus(
            @Nullable String driver, String id, @Nullable String pcie, String at) {}

    /** Like adapters. The interfaces go to their ports in order; dead ports are down and have none. */
    record Adapters(
            String names,
            String at,
            @Nullable String driver,
            @Nullable String chip,
            @Nullable String board,
            @Nullable String nodeType,
            @Nullable String pcie,
            String layer,
            @Nullable String rate,
            boolean down,
            @Nullable String ports,
            @Nullable String deadPorts,
            @Nullable String interfaces,
            @Nullable Boolean addressed,
            @Nullable Boolean counters) {}

    /**
     * What is right.
     *
     * @param rails the active ones
     * @param rate what each can carry
     * @param interfaces those of the fabric that have an address
     * @param warnings the codes of doctor's
     * @param reaches what a benchmark measures on a sound rail
     */
    record Reading(
            @Nullable String rails,
            RdmaPort.@Nullable Kind kind,
            @Nullable String rate,
            @Nullable String interfaces,
            Map<LeftOutPort.Reason, String> leftOut,
            @Nullable String warnings,
            @Nullable String reaches) {}

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".yaml"))
                    .map(name -> name.replace(".yaml", ""))
                    .sorted()
                    .toList();
        }
    }

    static Machine named(String name) throws IOException {
        Object document = new Yaml().load(Files.readString(FOLDER.resolve(name + ".yaml")));
        return Json.MAPPER
                .copy()
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .convertValue(document, Machine.class);
    }
}
