package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.Diff;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.python.PosixPaths;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Reads a text file on a node, changes it on the controller and writes it back.
 *
 * <p>Hosts that share the file, in a common home or through a delegate, lose none of each other's edits: one that is
 * overtaken reads the file again.
 */
public record TextEditor(TaskHost node, WriteOptions options, Charset encoding) {
    public static final Option<Charset> ENCODING = Option.of(
                    "encoding",
                    new OptionType<Charset>("text") {
                        @Override
                        public boolean emptyMeansDefault() {
                            return true;
                        }

                        @Override
                        public Charset convert(Object value) {
                            try {
                                return Charset.forName(value.toString().replace("latin-", "latin"));
                            } catch (IllegalArgumentException e) {
                                throw new IllegalArgumentException("must name an encoding, such as utf-8", e);
                            }
                        }
                    },
                    "The file's encoding.")
            .orElse(UTF_8);

    /** After this long a lock is taken for the remains of a crash. */
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(10);

    private static final Duration GIVE_UP = Duration.ofMinutes(2);

    /** The new text, if the file is to change, and what the task returns. */
    public record Edit(Optional<String> text, ModuleResult result) {
        public static Edit none() {
            return new Edit(Optional.empty(), ModuleResult.ok());
        }

        public static Edit to(String text) {
            return new Edit(Optional.of(text), ModuleResult.ok());
        }

        /** An edit unless the lines are the same. */
        public static Edit between(List<String> before, List<String> after) {
            return before.equals(after) ? none() : to(Lines.join(after));
        }

        public Edit with(String name, Object value) {
            return new Edit(text, result.with(name, value));
        }
    }

    public static TextEditor of(TaskHost node, WriteOptions options) {
        return new TextEditor(node, options, UTF_8);
    }

    /** Edits the lines of a file, where a missing one counts as empty. */
    public ModuleResult editLines(String path, UnaryOperator<List<String>> change) {
        return edit(path, text -> {
            List<String> before = text.orElse("").lines().toList();
            return Edit.between(before, change.apply(before));
        });
    }

    /** The change gets the text, or nothing if there is no file. It may be called more than once. */
    public ModuleResult edit(String path, Function<Optional<String>, Edit> change) {
        Instant start = Instant.now();
        Instant lockedSince = start;
        String lock = "";
        while (Instant.now().isBefore(start.plus(GIVE_UP))) {
            RemoteFile file = node.inspect(Inspection.of(path).following(true).withContent());
            Optional<String> before = file.exists() ? Optional.of(decode(file)) : Optional.empty();
            Edit edit = change.apply(before);
            if (edit.text().isEmpty() || edit.text().equals(before)) {
                return file.exists() ? edit.result().and(options.attributes().applyTo(node, file)) : edit.result();
            }
            if (!lock.equals(lockFor(file))) {
                lock = lockFor(file);
                lockedSince = Instant.now();
            }
            boolean stale = Instant.now().isAfter(lockedSince.plus(LOCK_PATIENCE));
            Optional<ModuleResult> written = new AtomicWrite(node, file, options)
                    .ifUnchanged(
                            Content.of(edit.text().get(), encoding),
                            stale ? UUID.randomUUID().toString() : lock);
            if (written.isPresent()) {
                Diff diff = new Diff(file.path(), before.orElse(""), edit.text().get());
                return edit.result()
                        .and(written.get())
                        .withDiffs(node.context().diffMode() ? List.of(diff) : List.of());
            }
            node.context()
                    .cancellation()
                    .sleep(Duration.ofMillis(ThreadLocalRandom.current().nextInt(10, 200)));
        }
        throw failed("cannot edit " + path + ": something else keeps changing it.");
    }

    private static String lockFor(RemoteFile file) {
        String version = file.status().map(FileStatus::version).orElse("");
        return Digests.sha1((PosixPaths.basename(file.path()) + version).getBytes(UTF_8));
    }

    private String decode(RemoteFile file) {
        try {
            return encoding.newDecoder().decode(ByteBuffer.wrap(file.content())).toString();
        } catch (CharacterCodingException e) {
            throw failed(file.path() + " is not " + encoding + " text. Convert it, or name its 'encoding'.");
        }
    }
}
