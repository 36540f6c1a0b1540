package dev.fabricbench.infra.config;

import java.util.Locale;

/** What becomes of the checks that precede a deployment. */
public enum PreflightMode {
    /** A sure refusal stops the stack. */
    REFUSE,
    /** It is only reported. */
    WARN,
    /** Nothing is asked, not even the price. */
    OFF;

    static PreflightMode parse(String text) {
        // YAML 1.1 reads a bare off as false.
        String word = text.equalsIgnoreCase("false") ? "off" : text;
        return valueOf(Parsers.oneOf("refuse", "warn", "off").parse(word).toUpperCase(Locale.ROOT));
    }
}
