package dev.fabricbench.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnAddressTest {
    @ParameterizedTest
    @ValueSource(strings = {"203.0.113.7", "203.0.113.7\n", " 203.0.113.7\r\n"})
    void isARangeOfOne(String answer) throws IOException {
        assertThat(rangeFrom(200, answer)).isEqualTo("203.0.113.7/32");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0.0.0.0/0", "2001:db8::1", "203.0.113.256", "203.0.113.7, 192.0.2.1", "<html>"})
    void refusesAnyOtherAnswer(String answer) {
        assertThatThrownBy(() -> rangeFrom(200, answer))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("one IPv4 address");
    }

    @Test
    void namesAServiceThatFails() {
        assertThatThrownBy(() -> rangeFrom(503, "203.0.113.7")).hasMessageContainingAll("127.0.0.1", "HTTP status 503");
        assertThatThrownBy(() -> OwnAddress.range(URI.create("address.txt"))).hasMessageContaining("http or https URL");
    }

    private static String rangeFrom(int status, String answer) throws IOException {
        HttpServer service = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        service.createContext("/", exchange -> {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(answer.getBytes(UTF_8));
            exchange.close();
        });
        service.start();
        try {
            return OwnAddress.range(
                    URI.create("http://127.0.0.1:" + service.getAddress().getPort()));
        } finally {
            service.stop(0);
        }
    }
}
