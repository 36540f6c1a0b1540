package dev.fabricbench.cli.pipeline;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.run.Teardown;
import dev.fabricbench.cli.stack.Lock;
import dev.fabricbench.cli.stack.Stack;
import java.util.Optional;

/** Destroys what a run has deployed, from any machine, once the job that deployed it has ended. */
public record Release(Stack stack, RunId run) {
    public void run(Lifecycle life) {
        // Until shown otherwise, so that a failed sign-in or an unreadable state also says that resources may remain.
        boolean nothingIsLeft = false;
        try {
            nothingIsLeft = release(life);
        } finally {
            life.note(nothingIsLeft ? ExitCode.DONE : ExitCode.DESTROY_FAILED);
        }
    }

    private boolean release(Lifecycle life) {
        Optional<StackClaim> claim = stack.isOnlyConfigured() ? Optional.empty() : claim();
        if (claim.isEmpty()) {
            life.screen().progress("Left " + stack.name() + " alone: " + run + " has no claim on it.");
            return true;
        }
        if (claim.get().holds()) {
            return new Teardown(stack, life, this::leftByThisRun).run();
        }
        if (stack.state().isEmpty()) {
            life.screen().progress("Nothing is left of " + stack.name() + ".");
            return true;
        }
        life.screen()
                .error(stack.name() + " has resources that " + run + " is not known to have made, so it is left alone."
                        + " See who deployed it with " + stack.name().command("stack history") + ", and remove it with "
                        + stack.name().command("destroy") + ".");
        return false;
    }

    /** Reads the history afresh, since another run may have taken the stack in the meantime. */
    private boolean leftByThisRun(Lock lock) {
        return claim().filter(claim -> claim.holds() && claim.left(lock)).isPresent();
    }

    private Optional<StackClaim> claim() {
        return StackClaim.latest(stack.history()).filter(claim -> claim.isOf(run));
    }
}
