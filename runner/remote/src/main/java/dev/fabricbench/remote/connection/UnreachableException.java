package dev.fabricbench.remote.connection;

/** A host could not be reached, or was lost. The message names the host, the step and the fix. */
public final class UnreachableException extends RuntimeException {
    /** How far the connection got. */
    public enum Step {
        RESOLVE("resolve"),
        CONNECT("connect"),
        HOST_KEY("host key"),
        AUTHENTICATION("authentication"),
        /** Ansible counts this one as a failed task, not as an unreachable host. */
        SUDO("sudo"),
        /** The connection broke while in use: a command may or may not have run. */
        SESSION("session");

        private final String label;

        Step(String label) {
            this.label = label;
        }
    }

    /** When another attempt is worth making. */
    public enum Retry {
        NEVER,
        /** The host may still be booting. */
        WHILE_BOOTING,
        /** The server hung up on the handshake, as a busy sshd does at random. */
        SOON
    }

    private final String host;
    private final Step step;
    private final String reason;
    private final String fix;
    private final Retry retry;

    /** The reason is a clause without a full stop, and the fix a sentence. */
    public UnreachableException(String host, Step step, String reason, String fix, Retry retry) {
        super(host + ": " + step.label + " failed: " + reason + ". " + fix);
        this.host = host;
        this.step = step;
        this.reason = reason;
        this.fix = fix;
        this.retry = retry;
    }

    public UnreachableException(String host, Step step, String reason, String fix) {
        this(host, step, reason, fix, Retry.NEVER);
    }

    public String host() {
        return host;
    }

    public Step step() {
        return step;
    }

    public String reason() {
        return reason;
    }

    public String fix() {
        return fix;
    }

    public Retry retry() {
        return retry;
    }
}
