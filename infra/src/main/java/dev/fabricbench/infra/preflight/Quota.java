package dev.fabricbench.infra.preflight;

import java.util.OptionalLong;
import java.util.function.LongFunction;

/**
 * One of the cloud's limits, and what the stack asks of it.
 *
 * @param usedByOthers empty if it is not known how much of the use is the stack's own
 */
public record Quota(String name, long limit, OptionalLong usedByOthers, long needed) {
    /** {@code howToRaise} turns the limit to ask for into the sentence that says where. */
    public void check(Preflight preflight, LongFunction<String> howToRaise) {
        long others = usedByOthers.orElse(0);
        String figures = "%s is %s%s, and the stack needs %s"
                .formatted(name, limit, usedByOthers.isPresent() ? ", of which others use " + others : "", needed);
        if (others + needed > limit) {
            preflight.refuse("The quota of " + figures + ". " + howToRaise.apply(others + needed));
        } else if (usedByOthers.isPresent()) {
            preflight.passed("the quota of " + figures + ".");
        } else {
            preflight.unchecked("how much of a quota others use", "The quota of " + figures + ".");
        }
    }
}
