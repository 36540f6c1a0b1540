package dev.fabricbench.bench.proof;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;

/** What a tool's output says must have crossed the network, at the very least. */
public sealed interface Payload {
    /** From this size on, a message's own headers add little to it. */
    long FULL_PACKETS = 16_384;

    /** The tool cannot tell, as with a query engine. */
    record Unknown() implements Payload {}

    /** Nobody has said how much it is, so all that the nodes exchanged is taken for the program's. */
    record AllExchanged() implements Payload {}

    /** A part of the figures is from ranks that were all on one node. */
    record OnOneNode(String why) implements Payload {}

    /**
     * A lower bound.
     *
     * @param bytes between all the nodes
     * @param bySender the parts of it that a certain host must have sent
     */
    record AtLeast(long bytes, Map<String, Long> bySender) implements Payload {}

    static Payload atLeast(long bytes) {
        return new AtLeast(bytes, Map.of());
    }

    static Payload sentByEach(List<String> hosts, long bytes) {
        return new AtLeast(bytes * hosts.size(), hosts.stream().collect(toMap(host -> host, host -> bytes)));
    }
}
