package dev.fabricbench.bench.schedule;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Launch;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ShuffledBlocksTest {
    private static final List<String> HOSTS = List.of("a", "b");
    private static final List<NetworkPath> PATHS = PathDefinition.parse("rdma,fabric-tcp,tcp", null).stream()
            .map(definition -> new NetworkPath(definition, Map.of()))
            .toList();

    private final Schedule schedule = new ShuffledBlocks(PATHS, HOSTS, 100);

    @Test
    void eachBlockLaunchesEveryPathOnceAndEveryOrderOccurs() {
        List<ScheduledLaunch> trials =
                schedule.rounds(7).flatMap(round -> round.launches().stream()).toList();
        Collection<List<NetworkPath>> blocks = trials.stream()
                .collect(groupingBy(
                        ScheduledLaunch::block, Collectors.mapping(ScheduledLaunch::path, Collectors.toList())))
                .values();

        assertThat(trials).extracting(ScheduledLaunch::block).isSorted();
        assertThat(blocks)
                .hasSize(100)
                .allSatisfy(block -> assertThat(block).containsExactlyInAnyOrderElementsOf(PATHS));
        assertThat(Set.copyOf(blocks)).hasSize(6);
    }

    @Test
    void theSeedFixesTheOrder() {
        assertThat(schedule.rounds(7).toList())
                .isEqualTo(schedule.rounds(7).toList())
                .isNotEqualTo(schedule.rounds(8).toList());
    }

    @Test
    void goesOnAfterOneFailureOnAPathThatHasWorked() {
        Launch good = launch("rdma", Launch.Outcome.SUCCEEDED);
        Launch bad = launch("rdma", Launch.Outcome.FAILED);

        assertThat(givesUp(List.of(good, bad))).isFalse();
        assertThat(givesUp(List.of(good, bad, good, bad))).isTrue();
        assertThat(givesUp(List.of(good, launch("tcp", Launch.Outcome.TIMED_OUT))))
                .isTrue();
    }

    private static Launch launch(String path, Launch.Outcome outcome) {
        return new Launch(
                new Launch.Slot("step", "imb", path, 1, HOSTS, List.of(), 2, false),
                "",
                "",
                new Launch.Ending(outcome, Instant.EPOCH, 1, null, false, null),
                Evidence.unknown("made up"),
                List.of(),
                List.of());
    }

    private boolean givesUp(List<Launch> launches) {
        Scheduler scheduler = schedule.start(7, List.of());
        scheduler.record(launches);
        return scheduler.next().isEmpty();
    }
}
