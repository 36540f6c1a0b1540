package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import java.util.Optional;

/** How a file is to be replaced. */
public record WriteOptions(
        Attributes attributes,
        boolean backup,
        Optional<String> validate,
        boolean inPlaceIfNeeded,
        boolean createFolders) {
    public static final Option<Boolean> BACKUP =
            Option.flag("backup", "Keep the old file under a name with the time in it.");

    private static final Option<String> VALIDATE =
            Option.text("validate", "A command that must accept the new file, `%s`, before it replaces the old.");
    private static final Option<Boolean> UNSAFE_WRITES =
            Option.flag("unsafe_writes", "Overwrite in place if the file cannot be replaced, as on a bind mount.");

    /** Adds the options, and those of {@link Attributes}, to a module's specification. */
    public static void declare(ModuleSpecBuilder spec) {
        spec.options(BACKUP, VALIDATE, UNSAFE_WRITES).and(Attributes::declare);
    }

    public static WriteOptions from(ModuleArguments arguments) {
        Optional<String> validate = arguments.findFilled(VALIDATE);
        if (validate.isPresent() && !validate.get().contains("%s")) {
            throw failed("validate must contain %s: " + validate.get());
        }
        return new WriteOptions(
                Attributes.from(arguments), arguments.get(BACKUP), validate, arguments.get(UNSAFE_WRITES), false);
    }

    public static WriteOptions of(Attributes attributes) {
        return new WriteOptions(attributes, false, Optional.empty(), false, false);
    }

    public WriteOptions with(Attributes other) {
        return new WriteOptions(other, backup, validate, inPlaceIfNeeded, createFolders);
    }

    public WriteOptions creatingFolders() {
        return new WriteOptions(attributes, backup, validate, inPlaceIfNeeded, true);
    }
}
