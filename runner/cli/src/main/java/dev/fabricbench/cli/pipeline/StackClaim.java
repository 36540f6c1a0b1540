package dev.fabricbench.cli.pipeline;

import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.Update;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run's note in a stack's history that it found the stack empty and is about to deploy.
 *
 * <p>The note is written before anything is made, and to the backend, so it outlives a job whose machine is lost.
 *
 * @param account the {@code user@host} that the run's locks name
 * @param key the public key made for the run, by which its updates are known
 * @param since what has happened to the stack after the claim, newest first
 */
record StackClaim(String run, String account, String key, List<Update> since) {
    private static final String OPENING = "fabricbench: claimed by ";
    private static final Pattern MESSAGE = Pattern.compile(OPENING + "run (\\S+) as (.+)");

    static String message(RunId run, String account) {
        return OPENING + run + " as " + account;
    }

    /** The newest claim in a history that is ordered newest first. */
    static Optional<StackClaim> latest(List<Update> history) {
        for (int index = 0; index < history.size(); index++) {
            Update update = history.get(index);
            Matcher message = MESSAGE.matcher(update.message());
            if (message.matches()) {
                return Optional.of(new StackClaim(
                        message.group(1), message.group(2), update.sshPublicKey(), history.subList(0, index)));
            }
        }
        return Optional.empty();
    }

    boolean isOf(RunId id) {
        return run.equals(id.text());
    }

    /** Whether all that the stack holds is the run's: nobody else has deployed, and the run has not ended its use. */
    boolean holds() {
        boolean ended = !since.isEmpty() && since.get(0).emptiedTheStack();
        return !ended && since.stream().filter(Update::mayHaveCreatedResources).allMatch(this::made);
    }

    /** Whether the claiming job left this lock. Pulumi Cloud names no holder, but lists the update that has it. */
    boolean left(Lock lock) {
        return lock.holders().isEmpty()
                ? !since.isEmpty() && since.get(0).isInProgress() && made(since.get(0))
                : lock.wasLeftOn(account);
    }

    private boolean made(Update update) {
        return !key.isEmpty() && update.sshPublicKey().equals(key);
    }
}
