package dev.fabricbench.bench.results.reference;

import dev.fabricbench.bench.results.Quantity;
import java.util.regex.Pattern;

/**
 * A published figure to show beside a result. It never decides a verdict, since it was seldom measured the same way.
 *
 * @param sizes the Azure sizes or AWS instance types that it holds for
 * @param tool the tool whose results it stands beside; empty for every tool that measures the wire
 * @param measured what was measured, and how
 */
public record Reference(Pattern sizes, String tool, String path, Quantity figure, String measured, String source) {
    @Override
    public String toString() {
        return figure + ", " + measured + " (" + source + ")";
    }
}
