package dev.fabricbench.bench.tool;

import java.util.List;

/** Which way the data flows between the first host of a launch and the second. */
public enum Direction {
    FORWARD,
    /** The first host fetches the data, as in an RDMA read. */
    BACKWARD,
    BOTH;

    public List<String> senders(List<String> hosts) {
        return switch (this) {
            case FORWARD -> hosts.subList(0, 1);
            case BACKWARD -> hosts.subList(1, 2);
            case BOTH -> hosts;
        };
    }
}
