package dev.fabricbench.cli.run;

import dev.fabricbench.bench.results.Words;
import dev.fabricbench.cli.stack.OperationResult;
import dev.fabricbench.cli.stack.Outputs;
import dev.fabricbench.cli.stack.Quote;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.cli.stack.StackFile;
import dev.fabricbench.cli.stack.StackName;
import dev.fabricbench.cli.stack.State;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A stack's life under {@code --up} and {@code --destroy}. */
final class Deployment {
    /** What there is to debug on the nodes. */
    private static final Set<ExitCode> FAILURES =
            EnumSet.of(ExitCode.TASK_FAILED, ExitCode.UNREACHABLE, ExitCode.REJECTED);

    private final Stack stack;
    private final StackName name;
    private final StackPlan plan;
    private final Lifecycle life;
    private final Teardown teardown;
    /** Set when the stack turns out to be locked by another run, or a destroy has already been given up. */
    private boolean leaveAlone;

    /** Set when this run's {@code up} failed on a stack that was empty, so that all it holds is of no use. */
    private boolean halfMade;

    private volatile Optional<Outputs> deployed = Optional.empty();

    Deployment(Stack stack, StackPlan plan, Lifecycle life) {
        this.stack = stack;
        this.name = stack.name();
        this.plan = plan;
        this.life = life;
        this.teardown = new Teardown(stack, life);
    }

    Inventory open(boolean inPipeline) {
        if (plan.up()) {
            prepare(inPipeline);
        }
        // Last of the checks, to leave another run no time to deploy unseen.
        State before = stack.state();
        requireUsable(before);
        life.cancellation().throwIfCancelled();

        life.defer(this::close);
        life.onFurtherSignals(this::whatStoppingLeaves);
        if (plan.up()) {
            clearIfExpired(before);
            up(before.isEmpty());
        }
        Outputs outputs = stack.outputs();
        deployed = Optional.of(outputs);
        life.cancellation().throwIfCancelled();
        if (!plan.up()) {
            return use(outputs, life);
        }
        Inventory inventory = outputs.inventory();
        DeadlineWarning.schedule(outputs, life);
        return inventory;
    }

    /** Takes the nodes of a stack that was deployed before this run. */
    static Inventory use(Outputs outputs, Lifecycle life) {
        Inventory inventory = outputs.inventory();
        Quote.of(inventory).ifPresent(quote -> Costs.announce(quote, life.screen()));
        DeadlineWarning.schedule(outputs, life);
        return inventory;
    }

    private void prepare(boolean inPipeline) {
        if (inPipeline && stack.hasLocalBackend()) {
            life.screen()
                    .warn(
                            "Pulumi's state is in a folder of this CI job. If the job dies, the state goes with it and"
                                    + " nothing can destroy the cluster. Set PULUMI_BACKEND_URL to a bucket, or use Pulumi Cloud.");
        }
        if (StackFile.of(name).filter(StackFile::hasUnprotectedSecret).isPresent()) {
            life.screen()
                    .warn(name + " holds a secret under an empty passphrase, so anyone who has its file can read it."
                            + " Give it a passphrase with " + name.command("stack change-secrets-provider passphrase")
                            + ".");
        }
        if (stack.isOnlyConfigured()) {
            stack.create();
            life.screen().progress("Created " + name + " from its configuration file.");
        }
        stack.quote().ifPresent(quote -> Costs.announce(quote, life.screen()));
    }

    private void requireUsable(State before) {
        PendingOperations.requireNone(before, name);
        if (plan.destroy() && !plan.destroyExisting() && !before.resources().isEmpty()) {
            String why = before.outputs().hasExpired()
                    ? "; it expired at " + before.outputs().expires().orElseThrow()
                    : ", which someone may be using";
            throw ProblemException.cannotStart(
                    name + " already has " + Words.count(before.resources().size(), "resource") + why
                            + ". --destroy removes only what its own run deployed: add --destroy-existing, or run "
                            + name.command("destroy") + " first.");
        }
    }

    /** An expired stack cannot simply be deployed again, since its deadline counts from its first deployment. */
    private void clearIfExpired(State before) {
        if (!before.outputs().hasExpired()) {
            return;
        }
        String expired = name + " expired at " + before.outputs().expires().orElseThrow();
        if (!plan.destroyExisting()) {
            life.screen()
                    .warn(expired + ". Unless its ttl has been raised, run " + name.command("destroy") + " first.");
            return;
        }
        life.screen().warn(expired + ", so it is destroyed before it is deployed again.");
        if (!teardown.run()) {
            leaveAlone = true;
            throw ProblemException.cannotStart("nothing was deployed.");
        }
        life.cancellation().throwIfCancelled();
    }

    private void up(boolean wasEmpty) {
        OperationResult outcome = stack.up(life.screen()::progress, life.cancellation());
        teardown.after(outcome);
        leaveAlone = outcome.refusal().isPresent();
        if (leaveAlone || !(outcome.succeeded() || life.cancellation().isCancelled())) {
            halfMade = wasEmpty;
            throw ProblemException.cannotStart(outcome.explain("up"));
        }
        outcome.closingText().lines().forEach(life.screen()::progress);
        life.cancellation().throwIfCancelled();
    }

    private void close() {
        if (leaveAlone) {
            return;
        }
        if (!plan.destroy() && halfMade) {
            life.screen().progress("The first deployment failed, so whatever it made is removed.");
            teardown.run();
        } else if (!plan.destroy()) {
            sayWhatStays();
        } else if (plan.keepOnFailure() && deployed.isPresent() && FAILURES.contains(life.exitCode())) {
            life.screen().progress("The run failed, so --keep-on-failure leaves the cluster. To log in:");
            deployed.flatMap(Outputs::ssh).orElse("").indent(2).lines().forEach(life.screen()::progress);
            sayWhatStays();
        } else {
            teardown.run();
        }
    }

    private void sayWhatStays() {
        String what = deployed.isEmpty()
                ? "Whatever was deployed stays up, perhaps without a deadline"
                : "The cluster stays up "
                        + deadline().map(time -> "until it expires at " + time).orElse("and never expires");
        life.screen().progress(what + ". Remove it with " + name.command("destroy") + ".");
    }

    private String whatStoppingLeaves() {
        return "Still cleaning up. Stopping now would leave the resources of " + name + " running and billed"
                + deadline().map(time -> " until " + time).orElse(", perhaps with no deadline")
                + ", for you to remove with " + name.command("destroy") + ". To stop anyway, run `kill -9 "
                + ProcessHandle.current().pid() + "`; Pulumi then finishes its present operation alone.";
    }

    private Optional<String> deadline() {
        return deployed.flatMap(Outputs::expires).map(Object::toString);
    }
}
