package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.fabric.Device;
import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Quantity;
import dev.fabricbench.bench.results.Unit;
import dev.fabricbench.bench.schedule.ScheduledLaunch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A path on one device of each host.
 *
 * @param hosts those that have the device, in the play's order
 * @param bindings by host, the words that start a program near the device
 */
record Rail(NetworkPath path, List<String> hosts, Map<String, List<String>> bindings) {
    ScheduledLaunch scheduled(Pair pair, int block, boolean retest) {
        return new ScheduledLaunch(path, block, pair.hosts(), retest, bindings);
    }

    boolean carried(Launch.Slot slot) {
        return slot.path().equals(path.name())
                && path.devicesByHost().keySet().containsAll(slot.hosts())
                && slot.devices().equals(path.deviceNames(slot.hosts()));
    }

    /** What these hosts call the device, or without any, what all do. */
    List<String> devices(List<String> some) {
        return path.deviceNames(some.isEmpty() ? hosts : some);
    }

    /** Says so if a host's link runs at a lower rate than the best. */
    Optional<String> shortfall(String host) {
        Device device = path.devices(host).get(0);
        return path.rate()
                .flatMap(best -> device.rate()
                        .filter(own -> own < best)
                        .map(own -> device.name() + " reports " + new Quantity(own, Unit.BYTES_PER_SECOND)
                                + " instead of " + new Quantity(best, Unit.BYTES_PER_SECOND)));
    }
}
