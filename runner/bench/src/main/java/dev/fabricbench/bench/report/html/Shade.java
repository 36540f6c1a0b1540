package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Labelled;
import java.util.Set;
import java.util.stream.Stream;

/** The colour of a cell, by its share of what good pairs reach. Darker is worse, so a map reads without colour. */
enum Shade implements Labelled {
    FINE(0.95, "95% or more"),
    NEAR(0.85, "85 to 95%"),
    LOW(0.7, "70 to 85%"),
    SLOW(0.4, "40 to 70%"),
    WORST(0, "under 40%"),
    MIXED(Double.NaN, "good at times, and slow or failing at others"),
    FLAP(Double.NaN, "its link went down or counted errors"),
    FAILED(Double.NaN, "failed");

    private final double least;
    private final String words;

    Shade(double least, String words) {
        this.least = least;
        this.words = words;
    }

    static Shade of(double share) {
        return Stream.of(values())
                .filter(shade -> share >= shade.least)
                .findFirst()
                .orElse(WORST);
    }

    Shade orWorse(Shade other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** For two readings of one pair, of which neither may hide the other. */
    Shade beside(Shade other) {
        Shade worse = orWorse(other);
        Shade better = worse == this ? other : this;
        boolean farApart =
                (better == FINE && worse.compareTo(LOW) >= 0) || (better == NEAR && worse.compareTo(SLOW) >= 0);
        return better == MIXED || farApart ? MIXED : worse;
    }

    /** The shares, and those of the other shades that are in use. */
    static Element legend(Set<Shade> used) {
        return tag("p").styled("legend")
                .add(Stream.of(values())
                        .filter(shade -> !Double.isNaN(shade.least) || used.contains(shade))
                        .map(Shade::key));
    }

    private Element key() {
        return tag("span")
                .add(tag("svg")
                        .with("width", 14)
                        .with("height", 14)
                        .with("aria-hidden", "true")
                        .add(tag("rect")
                                .styled("shade-" + label())
                                .with("width", 14)
                                .with("height", 14)))
                .text(words);
    }
}
