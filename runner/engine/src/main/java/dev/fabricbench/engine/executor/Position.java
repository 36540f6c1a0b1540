package dev.fabricbench.engine.executor;

import dev.fabricbench.engine.playbook.Step;
import java.util.List;

/**
 * Where in a play the walk is.
 *
 * @param rescuable whether a failure here leads to a rescue
 * @param hasSequel whether a failure here leads to a rescue or an {@code always}
 */
record Position(boolean rescuable, boolean hasSequel, boolean inHandler) {
    static final Position TOP = new Position(false, false, false);

    Position before(List<Step> rescue, List<Step> always) {
        return new Position(
                rescuable || !rescue.isEmpty(), hasSequel || !rescue.isEmpty() || !always.isEmpty(), inHandler);
    }

    Position inHandlers() {
        return new Position(rescuable, hasSequel, true);
    }
}
