package dev.fabricbench.bench.proof;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Evidence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Traffic on some devices of a launch's hosts, of which only what one sent and another received counts. */
record Flows(List<Evidence.Traffic> traffic) {
    Flows only(Predicate<Evidence.Traffic> wanted) {
        return new Flows(traffic.stream().filter(wanted).toList());
    }

    /** For each host, the most that it can have sent to the others. Downloads and uploads fall out. */
    Map<String, Long> bySender() {
        Map<String, Long> received = perHost(Evidence.Traffic::received);
        long receivedByAll =
                received.values().stream().mapToLong(Long::longValue).sum();
        Map<String, Long> sent = new HashMap<>(perHost(Evidence.Traffic::sent));
        sent.replaceAll((host, bytes) -> Math.min(bytes, receivedByAll - received.getOrDefault(host, 0L)));
        return sent;
    }

    long total() {
        return Math.min(
                bySender().values().stream().mapToLong(Long::longValue).sum(),
                traffic.stream().mapToLong(Evidence.Traffic::received).sum());
    }

    /** {@code 8.1 GB on mlx5_ib0} for each device that sent anything, the busiest first. */
    List<String> describe() {
        return traffic.stream()
                .collect(groupingBy(Evidence.Traffic::device, TreeMap::new, summingLong(Evidence.Traffic::sent)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(device -> ByteSizes.rough(device.getValue()) + " on " + device.getKey())
                .toList();
    }

    private Map<String, Long> perHost(ToLongFunction<Evidence.Traffic> bytes) {
        return traffic.stream().collect(groupingBy(Evidence.Traffic::host, summingLong(bytes)));
    }
}
