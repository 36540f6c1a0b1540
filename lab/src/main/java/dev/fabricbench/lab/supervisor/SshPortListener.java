package dev.fabricbench.lab.supervisor;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** The only way into a lab: a port for each node on the host's loopback interface. */
final class SshPortListener {
    private static final int BACKLOG = 128;

    private final Selector selector;

    SshPortListener() throws IOException {
        selector = Selector.open();
    }

    int open(NodeLifecycle machine) throws IOException {
        ServerSocketChannel door = ServerSocketChannel.open(StandardProtocolFamily.INET);
        door.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        door.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, machine);
        return door.socket().getLocalPort();
    }

    void serve() throws IOException {
        while (selector.isOpen()) {
            selector.select(SshPortListener::admit);
        }
    }

    private static void admit(SelectionKey door) {
        try (SocketChannel client = ((ServerSocketChannel) door.channel()).accept()) {
            if (client != null) {
                ((NodeLifecycle) door.attachment()).admit(client);
            }
        } catch (IOException e) {
            System.err.println("cannot admit a client: " + e.getMessage());
        }
    }
}
