package dev.fabricbench.bench.results;

/** How a line is set off, where the terminal takes colour. */
public enum TextStyle {
    PLAIN(""),
    BOLD("1"),
    RED("1;31"),
    GREEN("1;32"),
    YELLOW("1;33");

    private final String code;

    TextStyle(String code) {
        this.code = code;
    }

    public static TextStyle of(Verdict verdict) {
        return switch (verdict) {
            case ACCEPT -> GREEN;
            case REJECT -> RED;
            case INCONCLUSIVE -> YELLOW;
            case UNJUDGED -> BOLD;
        };
    }

    /** Control characters in the text itself never reach the terminal. */
    public String write(String text, boolean colour) {
        String plain = Words.plain(text);
        return colour && this != PLAIN ? "\u001b[" + code + "m" + plain + "\u001b[0m" : plain;
    }
}
