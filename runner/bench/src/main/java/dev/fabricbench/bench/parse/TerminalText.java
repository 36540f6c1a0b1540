package dev.fabricbench.bench.parse;

import java.util.regex.Pattern;

/** Text that has been through a terminal, an editor or a browser. */
public final class TerminalText {
    private static final Pattern COLOUR_OR_BYTE_ORDER_MARK = Pattern.compile("\\e\\[[\\d;]*[A-Za-z]|\ufeff");

    /** What a browser or a chat makes of spaces in pasted text. */
    private static final char NO_BREAK_SPACE = '\u00a0';

    private TerminalText() {}

    /** Without colours and byte order marks. */
    public static String unmarked(String text) {
        return COLOUR_OR_BYTE_ORDER_MARK.matcher(text).replaceAll("");
    }

    /** Also with plain spaces, for text that may have been pasted. */
    public static String plain(String text) {
        return unmarked(text).replace(NO_BREAK_SPACE, ' ');
    }
}
