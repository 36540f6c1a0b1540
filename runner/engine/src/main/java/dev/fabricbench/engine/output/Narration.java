package dev.fabricbench.engine.output;

import dev.fabricbench.remote.terminal.Colour;
import dev.fabricbench.remote.terminal.Terminal;
import java.time.Duration;

/** Tells the course of a run: every task as Ansible does, or only the plays, the progress and what goes wrong. */
public final class Narration {
    /** How often a step's progress gets a line, where there is no status line to show it in. */
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(15);

    /** How much is told. */
    public enum Detail {
        EVERY_TASK,
        /** For a run that has no verdict to end on. */
        PHASES_AND_RECAP,
        PHASES
    }

    private final Terminal terminal;
    private final Detail detail;
    private String unannounced = "";
    private long nextProgress = System.nanoTime();

    public Narration(Terminal terminal, Detail detail) {
        this.terminal = terminal;
        this.detail = detail;
    }

    public Detail detail() {
        return detail;
    }

    public boolean isBrief() {
        return detail != Detail.EVERY_TASK;
    }

    /** In brief, a play gets its line only once it does something. */
    public synchronized void play(String name) {
        if (isBrief()) {
            unannounced = name;
            nextProgress = System.nanoTime();
        } else {
            terminal.heading("PLAY [" + name + "]");
        }
    }

    public void heading(String text) {
        if (!isBrief()) {
            terminal.heading(text);
        }
    }

    /** A line that says that all goes as usual. */
    public void routine(String heading, Colour colour, String text) {
        if (!isBrief()) {
            terminal.lineUnder(heading, colour, text);
        }
    }

    public void notable(String heading, Colour colour, String text) {
        working();
        terminal.lineUnder(heading, colour, text);
    }

    public void say(String message) {
        working();
        terminal.progress(message);
    }

    /** Tells a line that the next one outdates. */
    public synchronized void progress(String message) {
        if (isBrief() && terminal.hasStatusLine()) {
            working();
            terminal.status(message);
        } else if (!isBrief() || System.nanoTime() - nextProgress >= 0) {
            nextProgress = System.nanoTime() + PROGRESS_EVERY.toNanos();
            say(message);
        }
    }

    /** Notes that the play has come to a task that is not skipped. */
    public synchronized void working() {
        if (!unannounced.isEmpty()) {
            terminal.progress("==> " + unannounced);
            unannounced = "";
        }
    }
}
