package dev.fabricbench.bench.results.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A figure's value in each launch, or once there are too many, in one launch of every two, four and so on. Which one is
 * drawn by lot, so that a fault with a period keeps its share. The lots are the same whenever the journal is read.
 */
final class LaunchValues {
    private double[] values = new double[1];
    private int[] blocks = new int[1];
    private int count;
    private int seen;
    private int stride = 1;
    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;

    void add(double value, int block, int most) {
        lowest = Math.min(lowest, value);
        highest = Math.max(highest, value);
        if (count >= most && seen % (2 * stride) == 0) {
            halve();
        }
        if (stride == 1 || seen % stride == lot(seen / stride, stride)) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
                blocks = Arrays.copyOf(blocks, 2 * count);
            }
            values[count] = value;
            blocks[count++] = block;
        }
        seen++;
    }

    /** The lowest and the highest are always among them, since reports show the worst launch. */
    List<Double> values() {
        List<Double> kept = new ArrayList<>(count);
        Arrays.stream(values, 0, count).forEach(kept::add);
        if (stride > 1) {
            kept.set(kept.indexOf(Collections.min(kept)), lowest);
            kept.set(kept.lastIndexOf(Collections.max(kept)), highest);
        }
        return kept;
    }

    List<Integer> blocks() {
        return Arrays.stream(blocks, 0, count).boxed().toList();
    }

    private void halve() {
        count /= 2;
        for (int place = 0; place < count; place++) {
            int drawn = 2 * place + lot(seen + place, 2);
            values[place] = values[drawn];
            blocks[place] = blocks[drawn];
        }
        stride *= 2;
    }

    private static int lot(int number, int choices) {
        return new SplittableRandom(number).nextInt(choices);
    }
}
