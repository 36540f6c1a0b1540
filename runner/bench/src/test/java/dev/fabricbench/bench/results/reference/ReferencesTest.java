package dev.fabricbench.bench.results.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.MadeUpRun;
import dev.fabricbench.bench.results.Measurement;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Standard_HB176-24rs_v4   | rdma | [400 Gb/s, 390 Gb/s]
            standard_hb120rs_v3      | rdma | [192 Gb/s]
            Standard_ND96isr_H100_v5 | rdma | [380 Gb/s]
            Standard_HB176rs_v4      | tcp  | []
            g7e.12xlarge             | rdma | [381 Gb/s]
            g7e.12xlarge             | tcp  | [4.43 Gb/s]
            hpc7a.96xlarge           | rdma | [300 Gb/s]
            t3.micro                 | rdma | []
            """)
    void standBesideTheirOwnSizePathAndMetric(String size, String path, String figures) {
        Measurement bandwidth = new MadeUpRun(folder)
                .step("Large")
                .bandwidths(path, 1)
                .finish()
                .measurements()
                .get(0);

        assertThat(References.beside(bandwidth, size).stream()
                        .map(Reference::figure)
                        .toList())
                .hasToString(figures);
    }

    @Test
    void eachSaysWhatItMeasuredAndWhereItIsFrom() {
        assertThat(References.all())
                .isNotEmpty()
                .noneMatch(reference ->
                        reference.measured().isBlank() || reference.source().isBlank());
    }
}
