package dev.fabricbench.engine.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.fabricbench.engine.template.jinja.Jinja;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.cancel.CancelledException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lookups whose answers depend on what is on disk or on a server. */
class LookupsTest {
    private final Templates templates = new Jinja(Map.of());

    @TempDir
    private Path folder;

    @Test
    void anInterruptedRunStopsTheCommandOfALookup() throws IOException {
        Cancellation cancellation = new Cancellation();
        Path pid = folder.resolve("pid");
        String lookup = "{{ lookup('pipe', 'sleep 600 & echo $! >" + pid + "; wait') }}";
        CompletableFuture<?> answer =
                CompletableFuture.supplyAsync(() -> new Jinja(System.getenv(), cancellation).resolve(lookup, scope()));
        await().atMost(Duration.ofMinutes(1)).until(() -> pid.toFile().length() > 0);
        ProcessHandle sleep =
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

        cancellation.cancel();

        assertThatThrownBy(answer::join).hasCauseInstanceOf(CancelledException.class);
        await().atMost(Duration.ofMinutes(1)).until(() -> sleep.info().command().isEmpty());
    }

    @Test
    void allHostsGetOnePasswordWhichIsKeptPrivately() throws IOException {
        List<Object> passwords = IntStream.range(0, 16)
                .parallel()
                .mapToObj(host -> evaluate("lookup('password', 'my secrets/db length=12 chars=digits')"))
                .distinct()
                .toList();

        Path file = folder.resolve("my secrets/db");
        assertThat(passwords).singleElement().asString().matches("\\d{12}");
        assertThat(file).hasContent(passwords.get(0) + "\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void anEncryptedPasswordKeepsItsSalt() throws IOException {
        Files.writeString(folder.resolve("db"), "plain\n");
        Object hash = evaluate("lookup('password', 'db encrypt=md5_crypt')");

        assertThat(hash).asString().startsWith("$1$");
        assertThat(evaluate("lookup('password', 'db encrypt=md5_crypt')")).isEqualTo(hash);
        assertThat(evaluate("lookup('password', 'db')")).isEqualTo("plain");
    }

    @Test
    void aRolesFilesWinOverThePlaybooks() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("role/files")).resolve("a"), "of the role");
        Files.writeString(Files.createDirectories(folder.resolve("role/vars")).resolve("a"), "");
        Files.writeString(folder.resolve("a"), "of the playbook");

        assertThat(evaluate("lookup('file', 'a')")).isEqualTo("of the role");
        assertThat(templates.loop("first_found", List.of("a"), "include_vars", scope()))
                .containsExactly(folder.resolve("role/vars/a").toString());
    }

    @Test
    void urlGivesLinesAsDataAndNamesAFailureWithoutTheUrl() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/keys", exchange -> {
            byte[] body = ("{{ 1 }}\n" + exchange.getRequestHeaders().getFirst("X-Site") + "\n").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort();

            assertThat(evaluate("query('url', '" + url + "/keys', headers={'X-Site': 'a'})"))
                    .isEqualTo(List.of("{{ 1 }}", "a"));
            assertThatThrownBy(() -> evaluate("lookup('url', '" + url + "/nope?sig=secret')"))
                    .hasMessage("lookup 'url': the server answered with HTTP status 404");
        } finally {
            server.stop(0);
        }
    }

    private Object evaluate(String expression) {
        return templates.evaluate(expression, scope());
    }

    private Scope scope() {
        return Scope.data(Map.of(
                "playbook_dir",
                folder.toString(),
                "ansible_search_path",
                List.of(folder.resolve("role").toString())));
    }
}
