package dev.fabricbench.bench.launcher;

/** A job that runs beside the measured one. If it fails, the launch does. */
public record ServerCommand(HostCommand job, Readiness readiness) {
    /** How a server shows that it can be used. */
    public sealed interface Readiness {}

    /** It listens on a TCP port. */
    public record Listens(int port) implements Readiness {}

    /** Its output holds a text. */
    public record Prints(String text) implements Readiness {}

    /** It is the measured job's equal. Nothing waits for it to start, and the launch lasts until it has ended too. */
    public record Peer() implements Readiness {}
}
