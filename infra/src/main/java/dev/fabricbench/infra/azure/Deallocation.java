package dev.fabricbench.infra.azure;

import com.pulumi.core.Output;
import com.pulumi.resources.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A Logic App that deallocates the scale set at the deadline, and every few minutes from then on.
 *
 * @param armed what the scale set waits for, so that no node ever runs without its deadline and its guard
 */
record Deallocation(Output<Instant> time, List<Resource> armed) {
    static Deallocation declare(Group group, Output<Instant> time) {
        Output<Object> definition = Output.tuple(time, ScaleSet.id(group))
                .applyValue(
                        both -> LogicApp.definition("deadline", Optional.of(both.t1), LogicApp.deallocate(both.t2)));
        return new Deallocation(
                time, List.of(LogicApp.declare(group, "deadline", definition), FailureGuard.declare(group)));
    }
}
