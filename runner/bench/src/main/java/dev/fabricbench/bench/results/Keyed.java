package dev.fabricbench.bench.results;

import java.util.List;
import java.util.Map;

/** Something that is about one {@link MeasurementKey}. */
public interface Keyed {
    MeasurementKey key();

    default String path() {
        return key().path();
    }

    default Map<String, String> parameters() {
        return key().parameters();
    }

    default List<String> hosts() {
        return key().hosts();
    }

    default List<String> devices() {
        return key().devices();
    }

    default int ranks() {
        return key().ranks();
    }
}
