package dev.fabricbench.remote.terminal;

/** The colours that Ansible gives to outcomes. */
public enum Colour {
    PLAIN(""),
    OK("0;32"),
    CHANGED("0;33"),
    SKIPPED("0;36"),
    FAILED("0;31"),
    WARNING("1;35");

    private final String code;

    Colour(String code) {
        this.code = code;
    }

    String paint(String text) {
        return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
