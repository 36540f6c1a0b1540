package dev.fabricbench.bench.results.store;

import dev.fabricbench.bench.results.Launch;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;

/** The launches of one step, as a view of all the run's. */
final class StepLaunches extends AbstractList<Launch> {
    private final List<Launch> all;
    private final BitSet places;
    private final int size;
    private int index = -1;
    private int place = -1;

    StepLaunches(List<Launch> all, BitSet places) {
        this.all = all;
        this.places = (BitSet) places.clone();
        this.size = places.cardinality();
    }

    @Override
    public synchronized Launch get(int wanted) {
        if (wanted < index) {
            index = -1;
            place = -1;
        }
        for (; index < wanted && places.nextSetBit(place + 1) >= 0; index++) {
            place = places.nextSetBit(place + 1);
        }
        if (wanted < 0 || index < wanted) {
            throw new IndexOutOfBoundsException(wanted);
        }
        return all.get(place);
    }

    @Override
    public int size() {
        return size;
    }
}
