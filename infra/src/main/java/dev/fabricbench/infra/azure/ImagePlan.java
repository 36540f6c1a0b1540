package dev.fabricbench.infra.azure;

import dev.fabricbench.infra.config.Parsers;

/** The marketplace terms under which an image is sold. */
public record ImagePlan(String publisher, String product, String name) {
    static ImagePlan parse(String text) {
        String[] parts = Parsers.matching("[\\w.-]+(:[\\w.-]+){2}", "publisher:offer:sku, a URN without its version")
                .parse(text)
                .split(":", -1);
        return new ImagePlan(parts[0], parts[1], parts[2]);
    }

    @Override
    public String toString() {
        return String.join(":", publisher, product, name);
    }
}
