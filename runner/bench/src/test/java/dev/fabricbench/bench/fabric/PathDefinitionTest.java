package dev.fabricbench.bench.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fabricbench.bench.results.Transport;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PathDefinitionTest {
    private static final Map<String, Object> RAIL = Map.of(
            "name", "rail1", "transport", "rdma", "devices", "mlx5_1", "environment", Map.of("UCX_MAX_RNDV_RAILS", 1));

    @Test
    void readsNamesWithCommasAsFromTheCommandLine() {
        assertThat(PathDefinition.parse("srd, tcp-tuned", null))
                .extracting(PathDefinition::name, PathDefinition::transport)
                .containsExactly(tuple("srd", Transport.Kind.RDMA), tuple("tcp-tuned", Transport.Kind.TCP));
    }

    @Test
    void aPathOfTheUsersIsGivenInPlaceOrByName() {
        PathDefinition rail = new PathDefinition(
                "rail1", PathDefinition.Base.RDMA, List.of("mlx5_1"), Map.of("UCX_MAX_RNDV_RAILS", "1"));

        assertThat(PathDefinition.parse(List.of(RAIL), null)).containsExactly(rail);
        assertThat(PathDefinition.parse("rail1", List.of(RAIL))).containsExactly(rail);
    }

    @Test
    void reportsEveryMistakeAtOnce() {
        List<Object> paths = List.of(
                "rmda",
                "tcp",
                "tcp",
                Map.of("name", "x", "transprot", "tcp"),
                Map.of("name", "y"),
                Map.of("name", "z", "transport", "tcp", "environment", Map.of("A B", "1")));

        assertThatThrownBy(() -> PathDefinition.parse(paths, null))
                .hasMessageContainingAll(
                        "unknown path 'rmda'. Did you mean 'rdma'?",
                        "'tcp' is listed twice",
                        "Did you mean 'transport'?",
                        "needs a name and a transport",
                        "the environment of 'z'");
    }
}
