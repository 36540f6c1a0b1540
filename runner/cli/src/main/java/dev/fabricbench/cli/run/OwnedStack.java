package dev.fabricbench.cli.run;

import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.engine.inventory.Inventory;
import java.util.List;
import java.util.Optional;

/**
 * A stack that the run deploys, destroys or both.
 *
 * @param inPipeline whether the run is a CI job, whose files end with it
 */
public record OwnedStack(String name, StackPlan plan, boolean inPipeline) implements Target {
    @Override
    public Inventory open(Lifecycle life) {
        return new Deployment(Stack.find(Optional.of(name)), plan, life).open(inPipeline);
    }

    @Override
    public Inventory openUnchanged(Lifecycle life) {
        life.screen().progress("This run changes nothing, so it neither deploys nor destroys the stack.");
        Stack stack = Stack.find(Optional.of(name));
        if (plan.up() && (stack.isOnlyConfigured() || stack.state().isEmpty())) {
            life.screen().warn(stack.name() + " is not deployed, so there are no hosts to check.");
            return Inventory.load(List.of());
        }
        return stack.outputs().inventory();
    }
}
