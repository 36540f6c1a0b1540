package dev.fabricbench.cli.run;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.cli.stack.Quote;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.remote.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What a run says about money. Without a price it says nothing. */
final class Costs {
    private Costs() {}

    static void announce(Quote quote, Terminal screen) {
        screen.progress(quote.lifetime()
                .map(time -> "The nodes can cost at most " + quote.costOf(time) + ": " + quote + ", with "
                        + Words.roughly(time) + " to their deadline.")
                .orElse("The cost has no limit: " + quote + ", with no deadline."));
    }

    /** For the report, which is written before the stack is destroyed. */
    static Optional<Finding> estimate(Inventory inventory, Instant started) {
        Duration time = Duration.between(started, Instant.now());
        return Quote.of(inventory)
                .map(quote -> new Finding(
                        "cost-estimate",
                        Finding.Severity.INFO,
                        "Estimated cost of this run: " + quote.costOf(time) + " (" + quote + " for "
                                + Words.roughly(time) + ").",
                        "Disks, addresses, traffic and the time until the nodes are destroyed come on top."));
    }
}
