package dev.fabricbench.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Why Pulumi refused to touch a stack.
 *
 * @param holders empty where the backend does not name them, as Pulumi Cloud does not
 */
public record Lock(List<Holder> holders) {
    private static final Pattern REFUSAL =
            Pattern.compile("the stack is currently locked by|Another update is currently in progress");
    private static final Pattern HOLDER = Pattern.compile("created by (.*)@(\\S+) \\(pid (\\d{1,18})\\) at (\\S+)");

    /** A Pulumi process that has locked the stack. */
    public record Holder(String user, String host, long pid, String since) {
        private boolean isOnThisMachine() {
            return host.equals(thisHost());
        }

        /** Another program may have the number by now, or on another machine of the same name. */
        private boolean isAlive() {
            return ProcessHandle.of(pid)
                    .filter(process -> process.info().command().orElse("pulumi").contains("pulumi"))
                    .isPresent();
        }

        private boolean isOlderThan(Duration age) {
            try {
                return OffsetDateTime.parse(since).plus(age).toInstant().isBefore(Instant.now());
            } catch (DateTimeParseException unknown) {
                return false;
            }
        }

        @Override
        public String toString() {
            return "process " + pid + " of " + user + "@" + host + ", since " + since;
        }
    }

    static Optional<Lock> in(String output) {
        if (!REFUSAL.matcher(output).find()) {
            return Optional.empty();
        }
        return Optional.of(new Lock(HOLDER.matcher(output)
                .results()
                .map(found ->
                        new Holder(found.group(1), found.group(2), Long.parseLong(found.group(3)), found.group(4)))
                .toList()));
    }

    /** Whether it is all that is left of these processes of ours. */
    public boolean wasLeftBy(List<Long> pids) {
        return isStale() && holders.stream().allMatch(holder -> pids.contains(holder.pid));
    }

    /** Whether only this {@code user@host} holds it, and no holder can be seen to run. */
    public boolean wasLeftOn(String account) {
        return !holders.isEmpty()
                && holders.stream()
                        .allMatch(holder -> account.equals(holder.user + "@" + holder.host)
                                && !(holder.isOnThisMachine() && holder.isAlive()));
    }

    /**
     * Whether every holder has died, as far as can be told.
     *
     * @param seesProcesses false in a CI job, whose machine may have the name of another job's
     */
    public boolean isAbandoned(Duration longestOperation, boolean seesProcesses) {
        return !holders.isEmpty()
                && holders.stream()
                        .allMatch(holder -> (seesProcesses && holder.isOnThisMachine())
                                ? !holder.isAlive()
                                : holder.isOlderThan(longestOperation));
    }

    /** The {@code user@host} of a lock taken here. */
    public static String thisAccount() {
        return System.getProperty("user.name") + "@" + thisHost();
    }

    public String advice(StackName stack) {
        String held = stack + " is locked by " + (holders.isEmpty() ? "another update" : holders.get(0));
        if (isStale()) {
            return held + ", which has ended; clear the stale lock with " + stack.command("cancel")
                    + ", then run again.";
        }
        if (holders.stream().anyMatch(holder -> holder.isOnThisMachine() && holder.isAlive())) {
            return held + ", which is still running; wait for that run to end.";
        }
        return held + "; wait for that run to end, or, only if you know that it has died, clear the stale lock with "
                + stack.command("cancel") + ".";
    }

    private boolean isStale() {
        return !holders.isEmpty() && holders.stream().allMatch(holder -> holder.isOnThisMachine() && !holder.isAlive());
    }

    /** The name that Pulumi writes. Java's own way to get it fails where the name does not resolve. */
    private static String thisHost() {
        try {
            return new String(
                            new ProcessBuilder("uname", "-n")
                                    .start()
                                    .getInputStream()
                                    .readAllBytes(),
                            UTF_8)
                    .strip();
        } catch (IOException unknown) {
            return "";
        }
    }
}
