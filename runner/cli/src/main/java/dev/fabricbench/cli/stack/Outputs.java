package dev.fabricbench.cli.stack;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.yaml.JsonReader;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.engine.yaml.YamlNode;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Supplier;

/** What {@code pulumi stack output --json} prints. */
public final class Outputs {
    private static final String HOW_TO_SAVE = "`pulumi stack output --json --show-secrets`";

    private final YamlNode.Mapping values;
    private final String source;
    private final String stackOption;

    private Outputs(YamlNode.Mapping values, String source, String stackOption) {
        this.values = values;
        this.source = source;
        this.stackOption = stackOption;
    }

    /** Reads the file of {@code --outputs}. */
    public static Outputs read(Path file) {
        return parse(beforeStart(() -> TextFiles.read(file)), file.toString(), "");
    }

    /**
     * Reads the text.
     *
     * @param source what messages call it
     * @param stackOption what selects its stack in a command that a message suggests
     */
    static Outputs parse(String json, String source, String stackOption) {
        if (json.stripLeading().startsWith("{")
                && beforeStart(() -> JsonReader.parse(json, source)) instanceof YamlNode.Mapping values) {
            return new Outputs(values, source, stackOption);
        }
        throw ProblemException.cannotStart(source + " is not a JSON object; save what " + HOW_TO_SAVE + " prints.");
    }

    /** The nodes. Refuses a stack that has none to reach: one not deployed, scaled to zero or expired. */
    public Inventory inventory() {
        if (values.entries().isEmpty()) {
            throw ProblemException.cannotStart(
                    source + " has no outputs, so nothing is deployed; run `pulumi up" + stackOption + "`.");
        }
        String text = text("inventory")
                .orElseThrow(() -> ProblemException.cannotStart(source + " has no text under 'inventory', so it is not"
                        + " a whole fabricbench stack; run `pulumi up" + stackOption + "` in fabricbench's folder."));
        if (text.equals("[secret]")) {
            throw ProblemException.cannotStart(
                    source + " hides its inventory; save it again with " + HOW_TO_SAVE + ".");
        }
        if (hasExpired()) {
            throw ProblemException.cannotStart(
                    source + " expired at " + expires().orElseThrow()
                            + ", so its nodes are stopped or gone; remove the rest, which may still be billed, with"
                            + " `pulumi destroy" + stackOption + "`.");
        }
        Inventory inventory = Inventory.parse(text, "the inventory of " + source);
        if (inventory.hosts().isEmpty()) {
            throw ProblemException.cannotStart(source + " has no nodes; run `pulumi config set nodes 2" + stackOption
                    + "` and `pulumi up" + stackOption + "`.");
        }
        return inventory;
    }

    /** When the nodes are stopped without us; empty if never. */
    public Optional<Instant> expires() {
        try {
            return text("expires").filter(text -> !text.equals("never")).map(Instant::parse);
        } catch (DateTimeParseException e) {
            throw ProblemException.cannotStart(source + " gives 'expires' as '" + e.getParsedString()
                    + "', which is neither 'never' nor a time such as 2030-01-31T18:00:00Z.");
        }
    }

    /** Whether a fabricbench program made them. Another program's {@code expires} may mean anything. */
    public boolean describeACluster() {
        return text("inventory").isPresent() && teardown().isPresent();
    }

    public boolean hasExpired() {
        return expires().filter(Instant.now()::isAfter).isPresent();
    }

    /** The commands that remove the cluster, with and without Pulumi's state. */
    public Optional<String> teardown() {
        return text("teardown");
    }

    /** The commands with which a person logs in. */
    public Optional<String> ssh() {
        return text("ssh");
    }

    private Optional<String> text(String name) {
        return values.get(name)
                .map(YamlNode::value)
                .filter(String.class::isInstance)
                .map(value -> ((String) value).strip());
    }

    /** The readers take every bad file for a playbook's, which has another exit code. */
    private static <T> T beforeStart(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (ProblemException e) {
            throw new ProblemException(ProblemException.Category.CANNOT_START, e.problems());
        }
    }
}
