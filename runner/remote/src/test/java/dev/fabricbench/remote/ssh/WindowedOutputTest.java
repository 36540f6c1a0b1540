package dev.fabricbench.remote.ssh;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import net.schmizz.sshj.connection.channel.Channel;
import org.junit.jupiter.api.Test;

class WindowedOutputTest {
    /** As sshj's stream behaves when its connection goes during a write. */
    private static final class Spoilt extends OutputStream {
        private int writes;

        @Override
        public void write(int value) throws IOException {
            if (++writes > 1) {
                throw new ArrayIndexOutOfBoundsException();
            }
            throw new IOException("Socket closed");
        }
    }

    @Test
    void aStreamThatHasFailedIsNotWrittenToAgain() {
        Channel channel = (Channel) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Channel.class},
                (proxy, method, arguments) -> method.getName().equals("getOutputStream") ? new Spoilt() : 1024L);
        OutputStream output = new WindowedOutput(channel);

        assertThatIOException().isThrownBy(() -> output.write(1)).withMessage("Socket closed");
        assertThatIOException().isThrownBy(() -> output.write(2));
    }
}
