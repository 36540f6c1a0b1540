package dev.fabricbench.bench.results.analysis;

import dev.fabricbench.bench.results.Measurement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A measurement, and the block that each of its values was launched in. */
record Series(Measurement measurement, List<Integer> blocks) {
    Map<Integer, Double> byBlock() {
        Map<Integer, Double> values = new HashMap<>();
        for (int place = 0; place < blocks.size(); place++) {
            values.put(blocks.get(place), measurement.launches().get(place));
        }
        return values;
    }
}
