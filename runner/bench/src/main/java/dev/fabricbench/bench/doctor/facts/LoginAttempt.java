package dev.fabricbench.bench.doctor.facts;

/**
 * A try to log in to another node without a prompt.
 *
 * @param said the memlock limit there in KiB if it worked, and else the last words of ssh
 */
public record LoginAttempt(String from, String peer, boolean worked, String said) {
    static LoginAttempt read(String from, String peer, String line) {
        return new LoginAttempt(from, peer, line.startsWith("ok"), line.replaceFirst("^\\w+ ?", ""));
    }
}
