package dev.fabricbench.infra.preflight;

import com.pulumi.exceptions.RunException;
import dev.fabricbench.infra.config.PreflightMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The outcome of the read-only checks that come before any resource.
 *
 * <p>Only an answer of the cloud can refuse a stack. A look-up that fails is a warning, since a deployer may well be
 * allowed to make what they may not list.
 */
public final class Preflight {
    /** The longest wait for one answer. Azure takes tens of seconds to list a region's sizes. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    /** No look-up starts after this, so that a network which drops packets does not cost a wait for each. */
    private static final Duration LONGEST = Duration.ofMinutes(2);

    private final PreflightMode mode;
    private final Messages messages;
    private final Instant giveUp = Instant.now().plus(LONGEST);
    private final List<String> refusals = new ArrayList<>();

    public Preflight(PreflightMode mode, Messages messages) {
        this.mode = mode;
        this.messages = messages;
    }

    /** The answer, or a warning that {@code what} stays unchecked. */
    public <T> Optional<T> lookUp(String what, Supplier<T> question) {
        if (mode == PreflightMode.OFF) {
            return Optional.empty();
        }
        if (Instant.now().isAfter(giveUp)) {
            unchecked(what, "The earlier look-ups took over " + LONGEST.toMinutes() + " minutes.");
            return Optional.empty();
        }
        try {
            return Optional.of(question.get());
        } catch (LookupException failure) {
            unchecked(what, String.valueOf(failure.getMessage()));
            return Optional.empty();
        }
    }

    public void unchecked(String what, String why) {
        warn("Not checked: " + what + ". " + why);
    }

    public void passed(String fact) {
        messages.notes().accept("Checked: " + fact);
    }

    public void warn(String text) {
        messages.warnings().accept(text);
    }

    /** Notes what the cloud is sure to refuse, and what to do about it. */
    public void refuse(String reason) {
        refusals.add(reason);
    }

    /** Throws with every refusal, if there is any. */
    public void finish() {
        if (mode == PreflightMode.WARN) {
            refusals.forEach(this::warn);
        } else if (!refusals.isEmpty()) {
            throw new RunException("The cloud would refuse this stack, so nothing was made or changed:\n  "
                    + String.join("\n  ", refusals)
                    + "\nIf a check is wrong, go on with: pulumi config set preflight warn");
        }
    }
}
