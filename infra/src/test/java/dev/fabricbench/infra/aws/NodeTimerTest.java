package dev.fabricbench.infra.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.testing.Exec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script from the user data, against a metadata service on loopback and a systemctl that only prints. */
class NodeTimerTest {
    private static final String USER_DATA = decoded(NodeTimer.userData(2));

    private final Map<String, String> otherTags = new HashMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "200, 2020-01-01T00:00:00Z, true",
        "200, 2999-01-01T00:00:00Z, false",
        "200, never,                false",
        "200, '',                   false",
        "200, 2020-13-45T00:00:00Z, false",
        "404, 2020-01-01T00:00:00Z, false"
    })
    void powersOffOnlyPastATimeThatItHasRead(int status, String tag, boolean ends) throws IOException {
        assertThat(powersOff(status, tag, 200, 0)).isEqualTo(ends);
    }

    @ParameterizedTest
    @CsvSource({"200, 404, 0, true", "200, 404, 2000000000, false", "200, 503, 0, false", "404, 404, 0, false"})
    void powersOffOnceItIsSureThatItWasNotConfirmedInTime(int deadline, int confirmation, int grace, boolean ends)
            throws IOException {
        assertThat(powersOff(deadline, "never", confirmation, grace)).isEqualTo(ends);
    }

    @Test
    void aClusterThatHasGrownGivesItsNodesLonger() throws IOException {
        assertThat(NodeTimer.graceTag(20)).isEmpty();
        assertThat(NodeTimer.graceTag(100)).containsValue("7500");

        NodeTimer.graceTag(100).keySet().forEach(name -> otherTags.put(name, "2000000000"));

        assertThat(powersOff(200, "never", 404, 0)).isFalse();
    }

    @Test
    void remembersAConfirmation() throws IOException {
        assertThat(powersOff(200, "never", 200, 0)).isFalse();
        assertThat(powersOff(200, "never", 404, 0)).isFalse();
    }

    @Test
    void isWholeCloudConfigWithinTheLimitOfEc2() {
        assertThat(USER_DATA)
                .startsWith("#cloud-config\n")
                .contains(" " + NodeTimer.TAG + " " + NodeTimer.CONFIRMED_TAG + " 1620 ")
                .doesNotContain("${")
                .hasSizeLessThan(16_384);
    }

    private boolean powersOff(int status, String tag, int confirmation, int grace) throws IOException {
        HttpServer metadata = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        metadata.createContext(
                "/latest/api/token",
                request -> reply(request, request.getRequestMethod().equals("PUT") ? 200 : 405, "secret"));
        metadata.createContext("/latest/meta-data/tags/instance/", request -> {
            boolean hasToken = "secret".equals(request.getRequestHeaders().getFirst("X-aws-ec2-metadata-token"));
            String name = StringUtils.substringAfterLast(request.getRequestURI().getPath(), '/');
            if (!name.equals(NodeTimer.TAG) && !name.equals(NodeTimer.CONFIRMED_TAG)) {
                reply(request, otherTags.containsKey(name) ? 200 : 404, otherTags.getOrDefault(name, ""));
                return;
            }
            boolean isDeadline = name.equals(NodeTimer.TAG);
            reply(request, !hasToken ? 401 : isDeadline ? status : confirmation, isDeadline ? tag : "true");
        });
        metadata.start();
        try {
            return check(metadata.getAddress().getPort(), grace).contains("systemctl poweroff");
        } finally {
            metadata.stop(0);
        }
    }

    private String check(int port, int grace) {
        String script = decoded(StringUtils.substringBetween(USER_DATA, "content: ", "\n"));
        // A function comes before any program, so the machine's own systemctl cannot be reached.
        return Exec.of("sh", "-c", "systemctl() { echo systemctl \"$@\"; }\n" + script)
                .arguments(
                        "sh",
                        "http://127.0.0.1:" + port,
                        NodeTimer.TAG,
                        NodeTimer.CONFIRMED_TAG,
                        grace,
                        folder.resolve("memory"))
                .run()
                .stdout();
    }

    private static void reply(HttpExchange request, int status, String body) throws IOException {
        request.sendResponseHeaders(status, 0);
        request.getResponseBody().write(body.getBytes(UTF_8));
        request.close();
    }

    private static String decoded(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
