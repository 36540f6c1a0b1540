package dev.fabricbench.bench.ray;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.bench.launcher.HelperScript;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import dev.fabricbench.testing.TestLab;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the scripts around Ray print when things go wrong. The metadata service is a mock on loopback. */
class CredentialScriptsTest {
    @BeforeAll
    static void requirePrograms() {
        TestLab.assumeLinux();
        Stream.of("curl", "jq").forEach(Programs::onPath);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /token                 | 403 | MARKER                          | gave no IMDSv2 token
            /security-credentials/ | 404 | MARKER                          | this node has no instance role
            /reader                | 500 | MARKER                          | gave no credentials
            /reader                | 200 | {"Token": "MARKER               | holds no credentials
            /reader                | 200 | {"SecretAccessKey": "MARKER"}   | holds no credentials
            """)
    void aBadAnswerStartsNothingAndIsNotQuoted(String path, int status, String answer, String message)
            throws IOException {
        HttpServer mock = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        mock.createContext("/", exchange -> {
            boolean bad = exchange.getRequestURI().getPath().endsWith(path);
            exchange.sendResponseHeaders(bad ? status : 200, 0);
            exchange.getResponseBody().write((bad ? answer : "reader").getBytes(UTF_8));
            exchange.close();
        });
        mock.start();
        try {
            String endpoint = "http://127.0.0.1:" + mock.getAddress().getPort();

            assertThat(script("with-role.sh", endpoint, "echo", "started")
                            .run()
                            .assertExit(1)
                            .output())
                    .contains(message)
                    .doesNotContain("MARKER", "started");
        } finally {
            mock.stop(0);
        }
    }

    @Test
    void aDriversExitCodeAndRecordsComeThroughWithoutItsKeys() {
        String driver = "echo \"said $AWS_SESSION_TOKEN.\" >&2; echo \"kept $AWS_SESSION_TOKEN\" >\"$2\"; exit 3";

        Exec.Result result = script("driver.sh", "sh", "-c", driver, "python")
                .environment("AWS_SESSION_TOKEN", "MARKER/a+b|c\\d[e==")
                .run();

        assertThat(result.assertExit(3).output().lines()).containsExactly("said [hidden].", "", "kept [hidden]");
    }

    @Test
    void answersAreAskedForOnlyWhereTheyExist(@TempDir Path data) throws IOException {
        Exec driver =
                script("answers.sh", "q_09.parquet", "echo", "9", "--validate-if-present", data + "/", "--explain");
        assertThat(driver.run().assertSuccess().stdout().lines())
                .containsExactly(
                        "Found no " + data + "/q_09.parquet, so the queries' answers are not checked.", "9 --explain");

        Files.createFile(data.resolve("q_09.parquet"));
        assertThat(driver.run().assertSuccess().stdout()).isEqualTo("9 --validate-directory " + data + "/ --explain\n");
    }

    private static Exec script(String name, String... arguments) {
        return Exec.of(HelperScript.of(RayCluster.class, name).words(arguments).toArray());
    }
}
