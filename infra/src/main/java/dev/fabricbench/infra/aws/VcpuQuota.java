package dev.fabricbench.infra.aws;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The groups of instance types that share a vCPU quota, with their codes in Service Quotas. */
enum VcpuQuota {
    G("G and VT", "g|gr|vt", "L-DB2E81BA", "L-3819A6DF"),
    P("P", "p", "L-417A185B", "L-7212CCBC"),
    HPC("HPC", "hpc", "L-F7808C92", ""),
    TRN("Trn", "trn", "L-2C3B7624", "L-6B0D517C"),
    INF("Inf", "inf", "L-1945791B", "L-B5D1601B"),
    DL("DL", "dl", "L-6E869C2A", "L-85EED4F7"),
    F("F", "f", "L-74FC7D96", "L-88CF9481"),
    X("X", "x", "L-7295265B", "L-E3A00192"),
    HIGH_MEMORY("High Memory", "u", "L-43DA4232", ""),
    STANDARD("Standard", "a|c|d|h|i|im|is|m|r|t|z", "L-1216C47A", "L-34B43A08");

    private final String title;
    private final String series;
    private final String onDemandCode;
    private final String spotCode;

    VcpuQuota(String title, String series, String onDemandCode, String spotCode) {
        this.title = title;
        this.series = series;
        this.onDemandCode = onDemandCode;
        this.spotCode = spotCode;
    }

    static Optional<VcpuQuota> of(String type) {
        return Stream.of(values())
                .filter(group -> type.matches("(" + group.series + ")[^a-z].*"))
                .findFirst();
    }

    Optional<String> code(boolean spot) {
        return Optional.of(spot ? spotCode : onDemandCode).filter(code -> !code.isEmpty());
    }

    String title(boolean spot) {
        return "vCPUs for " + (spot ? "Spot " : "on-demand ") + title + " instances";
    }

    /** For EC2's filter on the type. They match some of other groups too, as h* does hpc7a. */
    List<String> wildcards() {
        return Stream.of(series.split("\\|")).map(prefix -> prefix + "*").toList();
    }
}
