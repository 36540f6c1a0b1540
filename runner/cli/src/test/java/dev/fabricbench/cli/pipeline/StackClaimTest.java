package dev.fabricbench.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.Update;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StackClaimTest {
    private static final RunId RUN = new RunId("42");
    private static final Update CLAIM = new Update("refresh", "succeeded", StackClaim.message(RUN, "ci@job-1"), "ours");

    @Test
    void theNewestClaimCounts() {
        Update later = new Update("refresh", "succeeded", StackClaim.message(new RunId("420"), "ci@job-1"), "theirs");

        assertThat(after().isOf(RUN)).isTrue();
        assertThat(after(later).isOf(RUN)).isFalse();
        assertThat(StackClaim.latest(List.of(up("succeeded", "ours")))).isEmpty();
    }

    @Test
    void holdsUntilAnotherDeploysOrTheStackIsEmptied() {
        assertThat(after().holds()).isTrue();
        assertThat(after(destroy("failed"), up("failed", "ours")).holds()).isTrue();
        assertThat(after(up("succeeded", "ours"), destroy("succeeded")).holds()).isTrue();
        assertThat(after(destroy("succeeded"), up("succeeded", "ours")).holds()).isFalse();
        assertThat(after(up("succeeded", "ours"), up("failed", "theirs")).holds())
                .isFalse();
    }

    @Test
    void leftOnlyTheLocksOfItsOwnAccount() {
        assertThat(after().left(new Lock(List.of(holder("ci", "job-1"))))).isTrue();
        assertThat(after().left(new Lock(List.of(holder("ci", "job-10"))))).isFalse();
        assertThat(after().left(new Lock(List.of(holder("ada", "job-1"))))).isFalse();
        assertThat(after().left(new Lock(List.of(holder("ci", "job-1"), holder("ada", "laptop")))))
                .isFalse();
    }

    @Test
    void aLockWithoutHoldersIsKnownByTheUpdateInProgress() {
        Lock ofPulumiCloud = new Lock(List.of());

        assertThat(after(up("in-progress", "ours")).left(ofPulumiCloud)).isTrue();
        assertThat(after(up("in-progress", "theirs")).left(ofPulumiCloud)).isFalse();
        assertThat(after(up("succeeded", "ours")).left(ofPulumiCloud)).isFalse();
        assertThat(after().left(ofPulumiCloud)).isFalse();
    }

    private static StackClaim after(Update... newestFirst) {
        return StackClaim.latest(
                        Stream.concat(Stream.of(newestFirst), Stream.of(CLAIM)).toList())
                .orElseThrow();
    }

    private static Update up(String result, String key) {
        return new Update("update", result, "A commit's subject", key);
    }

    private static Update destroy(String result) {
        return new Update("destroy", result, "", "");
    }

    private static Lock.Holder holder(String user, String host) {
        return new Lock.Holder(user, host, 7, "2030-01-01T00:00:00Z");
    }
}
