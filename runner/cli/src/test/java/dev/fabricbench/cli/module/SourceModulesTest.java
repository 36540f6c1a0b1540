package dev.fabricbench.cli.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.engine.module.node.Digests;
import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Downloads, archives and repositories, with the real curl, unzip and git against a server on the loopback address. */
class SourceModulesTest {
    private static final String PAYLOAD = "payload\n";
    private static final String SHA256 = Digests.of("SHA-256", PAYLOAD.getBytes(UTF_8));

    private HttpServer server;
    private Tasks tasks;
    private Path here;
    private String base;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        here = folder;
        tasks = new Tasks(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", SourceModulesTest::serve);
        server.start();
        base = "base=http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Test
    void downloadsOnce() {
        Programs.onPath("curl");
        String downloads = """
                - get_url: {url: "{{ base }}/moved", dest: "{{ here }}", mode: "0600"}
                - get_url: {url: "{{ base }}/data.bin", dest: ~/listed, checksum: "sha256:{{ base }}/sums"}
                - get_url: {url: "{{ base }}/data.bin", dest: ~/plain}
                """;

        assertThat(List.of(tasks.changes(downloads, "-e", base), tasks.changes(downloads, "-e", base)))
                .containsExactly(3, 0);
        assertThat(here.resolve("data.bin")).hasContent(PAYLOAD);
        assertThat(here.toFile().list()).containsExactlyInAnyOrder("site.yaml", "data.bin", "listed", "plain");
    }

    @ParameterizedTest
    @CsvSource({"/missing, '', 404", "/cut, '', Request failed", "/data.bin, sha256:00ff, did not match"})
    void aBadDownloadLeavesNothing(String path, String checksum, String message) {
        Programs.onPath("curl");

        assertThat(tasks.fail(
                        "- get_url: {url: '{{ base }}" + path + "', dest: ~/file, checksum: '" + checksum + "'}",
                        "-e",
                        base))
                .contains(message);
        assertThat(here.toFile().list()).containsExactly("site.yaml");
    }

    @Test
    void makesRequestsAndWaitsForPorts() {
        Programs.onPath("curl");

        assertThat(tasks.fail("""
                - wait_for: {port: "{{ base.split(':')[2] }}"}
                - uri: {url: "{{ base }}/echo", method: PUT, body: {a: "\\"@\\\\\\n"}, body_format: json}
                  register: echo
                - assert: {that: [echo.status == 200, echo.json.a | length == 4, echo.x_method == 'PUT']}
                - uri: {url: "{{ base }}/missing", status_code: [404]}
                - wait_for: {port: "{{ base.split(':')[2] }}", state: stopped, timeout: 1, msg: still up}
                """, "-e", base)).contains("still up", "ok=4");
    }

    @Test
    void unpacksAZipFileUntilItsContentIsThere() throws IOException {
        Programs.onPath("unzip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(here.resolve("tool.zip")))) {
            zip.putNextEntry(new ZipEntry("tool/read me"));
            zip.write(PAYLOAD.getBytes(UTF_8));
        }
        String task = "- unarchive: {src: tool.zip, dest: '{{ here }}', mode: go-rwx}";

        assertThat(List.of(tasks.changes(task), tasks.changes(task))).containsExactly(1, 0);
        Path file = tasks.write("tool/read me", "damaged\n");
        assertThat(tasks.changes(task)).isOne();
        assertThat(file).hasContent(PAYLOAD);
    }

    @Test
    void followsABranchAndKeepsLocalWork() {
        Programs.onPath("git");
        String commit = "echo $0 > file; git add file; git -c user.name=t -c user.email=t@example.org commit -qm $0";
        Exec.of("sh", "-ec", "git init -q -b main origin; cd origin; " + commit + "; git tag v1", "one")
                .directory(here)
                .run()
                .assertSuccess();
        String task = "- git: {repo: ~/origin, dest: ~/copy}";

        assertThat(List.of(tasks.changes(task, "--check"), tasks.changes(task), tasks.changes(task)))
                .containsExactly(1, 1, 0);
        Exec.of("sh", "-ec", commit, "two")
                .directory(here.resolve("origin"))
                .run()
                .assertSuccess();
        assertThat(tasks.changes(task)).isOne();
        assertThat(here.resolve("copy/file")).hasContent("two");

        tasks.write("copy/file", "mine");
        assertThat(tasks.fail(task)).contains("Local modifications");
        tasks.succeed(
                "- git: {repo: ~/origin, dest: ~/copy, version: v1, force: true}\n- git: {repo: ~/origin, dest: ~/shallow, depth: 1}");
        assertThat(here.resolve("copy/file")).hasContent("one");
        assertThat(here.resolve("shallow/.git/shallow")).exists();
    }

    private static void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/data.bin" ->
                    reply(exchange, exchange.getRequestHeaders().containsKey("If-Modified-Since") ? 304 : 200, PAYLOAD);
                case "/sums" -> reply(exchange, 200, "00  other.bin\r\n" + SHA256 + " *data.bin\r\n");
                case "/cut" -> exchange.sendResponseHeaders(200, 1000);
                case "/moved" -> {
                    exchange.getResponseHeaders().add("Location", "/data.bin");
                    reply(exchange, 302, "moved");
                }
                case "/echo" -> {
                    exchange.getResponseHeaders()
                            .add("Content-Type", exchange.getRequestHeaders().getFirst("Content-Type"));
                    exchange.getResponseHeaders().add("X-Method", exchange.getRequestMethod());
                    reply(exchange, 200, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                }
                default -> reply(exchange, 404, "none");
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, status == 304 ? -1 : bytes.length);
        if (status != 304) {
            exchange.getResponseBody().write(bytes);
        }
    }
}
