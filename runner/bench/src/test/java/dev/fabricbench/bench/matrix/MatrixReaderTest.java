package dev.fabricbench.bench.matrix;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixReaderTest {
    @Test
    void aLineAndAMappingGiveTheSameCombinations() {
        Random random = new Random(16);
        for (int round = 0; round < 200; round++) {
            Map<String, List<Long>> mapping = new LinkedHashMap<>();
            for (String name : List.of("UCX_RNDV_THRESH", "nodes", "size").subList(0, 1 + random.nextInt(3))) {
                mapping.put(
                        name,
                        random.longs(1, 9999)
                                .distinct()
                                .limit(1 + random.nextInt(5))
                                .boxed()
                                .toList());
            }
            String line = mapping.entrySet().stream()
                    .map(entry -> entry.getKey() + "="
                            + entry.getValue().stream().map(String::valueOf).collect(joining(",")))
                    .collect(joining(" ".repeat(1 + random.nextInt(3)), " ", "\r\n"));

            assertThat(read(line)).isEqualTo(read(mapping));
            assertThat(read(line).combinations())
                    .doesNotHaveDuplicates()
                    .hasSize(mapping.values().stream().mapToInt(List::size).reduce(1, Math::multiplyExact));
        }
    }

    @Test
    void capitalsAreTheEnvironmentAndAnEmptyValueSetsNothing() {
        assertThat(read("OMPI_MCA_btl_tcp_sndbuf=,4096 size=8 nodes=2").combinations())
                .extracting(Combination::environment)
                .containsExactly(Map.of(), Map.of("OMPI_MCA_btl_tcp_sndbuf", "4096"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nodes|must map names",
                "nodes=0|whole numbers",
                "nodes=two|whole numbers",
                "ranks_per_node=5000|to 4096",
                "A=1,1|twice",
                "A=1 A=2|named twice",
                "size=|empty value",
                "a;b=1|cannot be a name",
                "FABRICBENCH_LAUNCH=1|cannot be a name"
            })
    void aMistakeIsNamed(String line, String message) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anAbsurdMatrixIsCountedAndNotBuilt() {
        String line = IntStream.range(0, 30)
                .mapToObj(name -> "A" + name + "=0,1,2,3,4,5,6,7,8,9")
                .collect(joining(" "));

        assertThatThrownBy(() -> read(line)).hasMessageContaining("1" + "0".repeat(30) + " combinations");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HF_TOKEN=hunter2",
                "AWS_SECRET_ACCESS_KEY=hunter2",
                "db_password=hunter2",
                "URL=https://me:hunter2@host/",
                "A=x-hunter2"
            })
    void aSecretIsRefusedAndNotRepeated(String line) {
        assertThatThrownBy(() -> MatrixReader.read(line, Scaling.STRONG, Map.of("MY_TOKEN", "hunter2")))
                .hasMessageContaining("seems to hold a secret")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void ordinarySettingsAreNoSecrets() {
        assertThat(read("NCCL_IB_PKEY=1 max_tokens=2 TOKENIZERS_PARALLELISM=true")
                        .combinations())
                .hasSize(1);
    }

    private static Matrix read(Object option) {
        return MatrixReader.read(option, Scaling.STRONG, Map.of());
    }
}
