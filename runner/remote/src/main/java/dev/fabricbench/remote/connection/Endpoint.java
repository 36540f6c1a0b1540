package dev.fabricbench.remote.connection;

import java.time.Duration;

/** Where a host is and how to reach it. Equal endpoints share one connection in a pool. */
public interface Endpoint {
    /** Returns the host's name in the inventory. */
    String host();

    /** Returns a transport that has not connected yet. */
    Transport newTransport();

    /** Returns how long the first connection keeps trying, for a host that may still be booting. */
    default Duration bootWait() {
        return Duration.ZERO;
    }
}
