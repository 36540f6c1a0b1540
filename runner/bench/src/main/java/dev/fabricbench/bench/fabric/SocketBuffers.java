package dev.fabricbench.bench.fabric;

import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Parallel;
import dev.fabricbench.remote.connection.Script;
import java.util.List;

/** The kernel's limit on socket buffers, to which it silently clamps those of {@code tcp-tuned}. */
public final class SocketBuffers {
    private static final long LIMIT = 128 << 20;
    private static final Script RAISE = Script.resource(SocketBuffers.class, "socket-buffers.sh");

    private SocketBuffers() {}

    /**
     * Raises it until the next boot on the nodes that we may change, and returns the members as they are then. Plain
     * TCP is not affected: the limit holds only for sockets that ask for a size.
     */
    public static List<Member> raise(List<Member> members, Cancellation cancellation) {
        return Parallel.map(members, member -> {
            Machine machine = member.machine();
            if (!machine.mayReconfigure() || member.hardware().socketBufferLimit() >= LIMIT) {
                return member;
            }
            machine.run(RAISE.call(Long.toString(LIMIT)), cancellation);
            return new Member(machine, Hardware.probe(machine, cancellation), member.address(), member.control());
        });
    }
}
