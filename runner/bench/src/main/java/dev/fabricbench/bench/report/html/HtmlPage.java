package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** One file that needs no network and runs no script. */
final class HtmlPage {
    private HtmlPage() {}

    static String of(String title, Element... body) {
        Element head = tag("head")
                .add(
                        tag("meta").with("charset", "utf-8"),
                        tag("meta").with("name", "viewport").with("content", "width=device-width, initial-scale=1"),
                        tag("meta")
                                .with("http-equiv", "Content-Security-Policy")
                                .with("content", "default-src 'none'; style-src 'unsafe-inline'"),
                        tag("title", title + " (fabricbench)"),
                        tag("style").verbatim(styleSheet()));
        return "<!DOCTYPE html>\n"
                + tag("html").with("lang", "en").add(head, tag("body").add(body)) + "\n";
    }

    /** The box that a page opens with. */
    static Element verdict(Verdict verdict, String title) {
        String sign =
                switch (verdict) {
                    case ACCEPT -> "\u2713";
                    case REJECT -> "\u2715";
                    case INCONCLUSIVE -> "?";
                    case UNJUDGED -> "\u2013";
                };
        return tag("section")
                .with("id", "verdict")
                .styled(verdict.label())
                .add(tag("h2")
                        .add(tag("span", sign).styled("sign").with("aria-hidden", "true"))
                        .text(title));
    }

    static Element section(String heading) {
        return tag("section").add(tag("h2", heading));
    }

    private static String styleSheet() {
        try (InputStream sheet = requireNonNull(HtmlPage.class.getResourceAsStream("report.css"))) {
            return new String(sheet.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
