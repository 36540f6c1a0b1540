package dev.fabricbench.remote.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Removes this machine's temporary files that a runner could not, because it got KILL. */
public final class TempFileCleaner {
    /** Its input ends when this process does, and only then does it act. */
    private static final String SCRIPT = "trap '' HUP INT TERM; eval \"$(cat)\"";

    private static @Nullable OutputStream orders;

    private TempFileCleaner() {}

    /** Has the path removed once this process has ended, if it is still there. Its name must never be used again. */
    public static synchronized void removeAtExit(Path temporary) throws IOException {
        if (orders == null) {
            orders = new ProcessBuilder("/bin/sh", "-c", SCRIPT)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .getOutputStream();
        }
        String path = ShellWords.quote(temporary.toAbsolutePath().toString());
        OutputStream janitor = orders;
        Background.quietly(() -> {
            janitor.write(("[ ! -e " + path + " ] || rm -rf " + path + "\n").getBytes(UTF_8));
            janitor.flush();
        });
    }
}
