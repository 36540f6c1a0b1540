package dev.fabricbench.engine.template.python;

import dev.fabricbench.engine.template.TemplateException;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/** The value of {@code range()}. */
public final class Range extends AbstractList<Long> implements RandomAccess {
    private final long start;
    private final long stop;
    private final long step;
    private final int size;

    public Range(long start, long stop, long step) {
        if (step == 0) {
            throw new TemplateException("the step of a range cannot be 0");
        }
        this.start = start;
        this.stop = stop;
        this.step = step;
        this.size = EvaluationLimits.items(Math.max(0, -Math.floorDiv(Math.subtractExact(start, stop), step)));
    }

    @Override
    public Long get(int index) {
        return start + Objects.checkIndex(index, size) * step;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public String toString() {
        return "range(" + start + ", " + stop + (step == 1 ? "" : ", " + step) + ")";
    }
}
