package dev.fabricbench.cli.run;

import dev.fabricbench.cli.stack.Outputs;
import dev.fabricbench.cli.stack.Stack;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.lab.Lab;
import dev.fabricbench.lab.LabSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where a run's hosts come from. */
public interface Target {
    /** Makes the hosts available. Whatever has to be undone afterwards is deferred to the lifecycle. */
    Inventory open(Lifecycle life);

    /** The same for a run that must neither create nor remove anything lasting, as under {@code --check}. */
    default Inventory openUnchanged(Lifecycle life) {
        return open(life);
    }

    /** The hosts for {@code --check}, after any dry run of making them. Empty if they do not exist yet. */
    default Optional<Inventory> check(Lifecycle life) {
        return Optional.of(openUnchanged(life));
    }

    /** The hosts of {@code -i}: files, folders or lists. */
    record Inventories(List<String> sources) implements Target {
        @Override
        public Inventory open(Lifecycle life) {
            Inventory inventory = Inventory.load(sources);
            inventory.warnings().forEach(life.screen()::warn);
            return inventory;
        }
    }

    /** The nodes of a deployed stack; without a name, of the selected one. */
    record DeployedStack(Optional<String> name) implements Target {
        @Override
        public Inventory open(Lifecycle life) {
            return Deployment.use(Stack.find(name).outputs(), life);
        }
    }

    /** The nodes in a file that holds a stack's outputs. */
    record SavedOutputs(Path file) implements Target {
        @Override
        public Inventory open(Lifecycle life) {
            return Deployment.use(Outputs.read(file), life);
        }
    }

    /** A lab that lasts as long as the run. */
    record TemporaryLab(LabSpec spec) implements Target {
        @Override
        public Inventory open(Lifecycle life) {
            life.screen().progress("Starting a lab of " + spec.describe() + ".");
            Lab lab = Lab.temporary(spec);
            life.defer(lab::close);
            return Inventory.load(List.of(lab.files().inventory().toString()));
        }
    }
}
