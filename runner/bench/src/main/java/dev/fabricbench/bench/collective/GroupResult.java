package dev.fabricbench.bench.collective;

import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Quantity;
import java.util.List;

/**
 * How the collective went on a group of hosts. Its time depends on the size of the group in ways that only the library
 * knows, so a result is compared with those of groups of its own size alone.
 *
 * @param speed higher is better, and 0 if the launch failed or hung
 * @param spoiled whether somebody else's traffic may have slowed it
 * @param outcome its figure, or "failed" or "hung"
 */
record GroupResult(List<String> hosts, double speed, boolean spoiled, String outcome, String log) {
    /** A collective varies more than a pair does, and a node at half its rate still falls well below this. */
    private static final double LEAST_SHARE = 0.7;

    private static final String HUNG = "hung";

    static GroupResult of(Launch launch) {
        boolean spoiled = !launch.evidence().otherTraffic().isEmpty();
        List<String> hosts = launch.slot().hosts();
        if (!launch.succeeded()) {
            boolean hung = launch.ending().outcome() == Launch.Outcome.TIMED_OUT;
            return new GroupResult(hosts, 0, spoiled, hung ? HUNG : "failed", launch.raw());
        }
        return launch.largestFigure()
                .filter(figure -> figure.value() > 0)
                .map(figure -> new GroupResult(
                        hosts,
                        figure.metric().speedup(figure.value(), 1),
                        spoiled,
                        new Quantity(figure.value(), figure.unit()).toString(),
                        launch.raw()))
                .orElse(new GroupResult(hosts, 1, true, "worked", launch.raw()));
    }

    boolean failed() {
        return speed == 0;
    }

    boolean hung() {
        return outcome.equals(HUNG);
    }

    boolean fallsBehind(double otherSpeed) {
        return speed < LEAST_SHARE * otherSpeed;
    }
}
