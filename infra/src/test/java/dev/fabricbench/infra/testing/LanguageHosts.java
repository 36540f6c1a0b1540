package dev.fabricbench.infra.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.infra.lab.provider.Plugins;
import io.grpc.Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/** Serves each {@code pulumi-language-java} from the test's JVM, which spares every {@code up} two JVM starts. */
final class LanguageHosts {
    private static final int PORT = listen();

    private LanguageHosts() {}

    static void install(Path bin) throws IOException {
        Path script = bin.resolve("pulumi-language-java");
        try (InputStream text = LanguageHosts.class.getResourceAsStream("language-host.sh")) {
            Files.copy(text, script);
        }
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.writeString(bin.resolve("pulumi-language-java.port"), String.valueOf(PORT));
    }

    private static int listen() {
        try {
            ServerSocket door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
            serveNextInBackground(door);
            return door.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void serveNextInBackground(ServerSocket door) {
        Thread thread = new Thread(() -> {
            try (Socket script = door.accept()) {
                serveNextInBackground(door);
                serve(script);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private static void serve(Socket script) throws IOException {
        Scanner words = new Scanner(script.getInputStream(), UTF_8).useDelimiter("\0");
        String engineAddress = words.next();
        Map<String, String> environment = new HashMap<>();
        for (String word = words.next(); !word.equals("end"); word = words.next()) {
            String[] variable = word.split("=", 2);
            environment.put(variable[0], variable[1]);
        }
        TestLanguageHost host = new TestLanguageHost(engineAddress, environment, script.getOutputStream());
        Server server = Plugins.listen(host);
        try {
            script.getOutputStream().write((server.getPort() + "\n").getBytes(UTF_8));
            script.getInputStream().readAllBytes();
        } finally {
            server.shutdownNow();
            host.endPrograms();
        }
    }
}
