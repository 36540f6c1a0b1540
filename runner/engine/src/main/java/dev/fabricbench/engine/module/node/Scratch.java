package dev.fabricbench.engine.module.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Background;
import dev.fabricbench.remote.connection.OutputListener;
import dev.fabricbench.remote.connection.RemoteProcess;
import dev.fabricbench.remote.connection.Script;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A private folder on a node for the length of one task. A process there owns it, so it goes even if the runner dies. */
public record Scratch(RemoteProcess owner, String path) implements AutoCloseable {
    private static final Script MAKE = TaskHost.script(Scratch.class, "scratch.sh");
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(20);

    public static Scratch on(TaskHost node) {
        return inside(node, "");
    }

    /** An empty text stands for the usual place. */
    public static Scratch inside(TaskHost node, String folder) {
        TaskContext context = node.context();
        CompletableFuture<String> path = new CompletableFuture<>();
        RemoteProcess owner = context.connection()
                .start(
                        MAKE.call(folder)
                                .withBecome(context.become())
                                .withEnvironment(context.environment())
                                .withListener(upToNul(path)),
                        context.cancellation());
        try {
            while (!Background.finishes(path, GLANCE, context.cancellation())) {
                if (owner.waitFor(Duration.ZERO, context.cancellation())) {
                    throw TaskHost.failure(owner.await(context.cancellation()), "make a temporary folder");
                }
            }
        } catch (RuntimeException e) {
            owner.close();
            throw e;
        }
        return new Scratch(owner, path.join());
    }

    private static OutputListener upToNul(CompletableFuture<String> text) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        return (origin, bytes) -> {
            if (origin == OutputListener.Origin.STDOUT) {
                printed.writeBytes(bytes);
                String soFar = printed.toString(UTF_8);
                if (soFar.endsWith("\0")) {
                    text.complete(soFar.substring(0, soFar.length() - 1));
                }
            }
        };
    }

    public String file(String name) {
        return path + "/" + name;
    }

    /** Waits for the folder to go, also after an interruption. */
    @Override
    public void close() {
        try (owner) {
            Background.attempt(owner.stdin()::close);
            owner.waitFor(CLEAN_UP_LIMIT, new Cancellation());
        }
    }
}
