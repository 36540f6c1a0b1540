package dev.fabricbench.remote.terminal;

import dev.fabricbench.remote.cancel.Cancellation;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The terminal, for all threads. Results go to standard output; progress, warnings and errors to standard error.
 *
 * <p>Control characters are replaced, so that a node's output cannot steer the terminal.
 */
public final class Terminal {
    private static final int WIDTH = 79;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintWriter out;
    private final PrintWriter err;
    private final Optional<Console> terminal;
    private final boolean colour;
    private final Set<String> warned = new HashSet<>();
    private volatile UnaryOperator<String> renaming = UnaryOperator.identity();
    private Runnable whenClosed = () -> {};
    private String heading = "";
    private boolean statusShown;
    private volatile boolean asking;

    /** With a terminal there is a status line, and colour unless the environment forbids it. */
    public Terminal(PrintWriter out, PrintWriter err, Optional<Console> terminal, Map<String, String> environment) {
        this.out = out;
        this.err = err;
        this.terminal = terminal.filter(console -> !"dumb".equals(environment.get("TERM")));
        this.colour = this.terminal.isPresent()
                && environment.getOrDefault("NO_COLOR", "").isEmpty();
    }

    public boolean hasColour() {
        return colour;
    }

    /** Sets what happens once nobody reads the output any more. */
    public synchronized void whenClosed(Runnable action) {
        whenClosed = action;
    }

    /** From now on, shows a name in place of the path of a temporary folder, which would mean nothing to the user. */
    public void rename(Path folder, String name) {
        String relative = Path.of("").toAbsolutePath().relativize(folder) + "/";
        renaming = text -> text.replace(folder + "/", name).replace(relative, name);
    }

    public synchronized void heading(String text) {
        heading = text;
        line(Colour.PLAIN, "\n" + text + " " + "*".repeat(Math.max(3, WIDTH - text.length())));
    }

    /** Prints a line below its heading, which is repeated if another has come between. */
    public synchronized void lineUnder(String ownHeading, Colour ink, String text) {
        if (!heading.equals(ownHeading)) {
            heading(ownHeading);
        }
        line(ink, text);
    }

    public void line(Colour ink, String text) {
        styled(paint(ink, text));
    }

    /** Prints text that is already safe and coloured. */
    public void styled(String text) {
        print(out, text);
    }

    public String paint(Colour ink, String text) {
        String safe = CONTROL.matcher(renaming.apply(text)).replaceAll("?");
        return colour ? ink.paint(safe) : safe;
    }

    public void progress(String text) {
        print(err, paint(Colour.PLAIN, text));
    }

    /** Prints each warning once. */
    public synchronized void warn(String text) {
        if (warned.add(text)) {
            print(err, paint(Colour.WARNING, "[WARNING]: " + text));
        }
    }

    public void error(String text) {
        print(err, paint(Colour.FAILED, "error: " + text));
    }

    /** Asks for a line. There is no answer without a terminal, or once the run is cancelled. */
    public Optional<String> ask(String prompt, boolean echo, Cancellation cancellation) {
        return terminal.flatMap(console -> {
            CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
            String question = paint(Colour.PLAIN, prompt) + ": ";
            asking = true;
            eraseStatus();
            try (Cancellation.Registration unused = cancellation.onCancel(() -> answer.complete(Optional.empty()))) {
                // Reading cannot be interrupted, so it gets a thread that can be left behind.
                answer.completeAsync(() -> echo
                        ? Optional.ofNullable(console.readLine("%s", question))
                        : Optional.ofNullable(console.readPassword("%s", question))
                                .map(String::new));
                return answer.join();
            } finally {
                asking = false;
            }
        });
    }

    public boolean hasStatusLine() {
        return terminal.isPresent();
    }

    /** Shows a line that the next output replaces. */
    public synchronized void status(String text) {
        if (!asking) {
            err.print(ERASE_LINE + paint(Colour.PLAIN, StringUtils.abbreviate(text.replace('\n', ' '), WIDTH)));
            err.flush();
            statusShown = true;
        }
    }

    public synchronized void eraseStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            err.flush();
            statusShown = false;
        }
    }

    private synchronized void print(PrintWriter writer, String text) {
        eraseStatus();
        writer.println(text);
        if (writer.checkError()) {
            whenClosed.run();
        }
    }
}
