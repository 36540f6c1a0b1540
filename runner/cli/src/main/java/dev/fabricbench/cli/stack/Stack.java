package dev.fabricbench.cli.stack;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A stack of the Pulumi project in or above the current folder. */
public final class Stack {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Pulumi pulumi;
    private final StackName name;

    private Stack(StackName name) {
        this.pulumi = Pulumi.find(name);
        this.name = name;
    }

    /** The named stack, or else the selected one. */
    public static Stack find(Optional<String> name) {
        // Pulumi takes an empty name, such as an unset variable's, for the selected stack.
        if (name.filter(String::isBlank).isPresent()) {
            throw ProblemException.cannotStart("the name after --stack is empty; `pulumi stack ls` lists the stacks.");
        }
        return new Stack(new StackName(name));
    }

    /** The stacks of this folder's project, without those that the backend knows to be empty. */
    public static List<Stack> deployed() {
        Stack selected = find(Optional.empty());
        return selected.askForJson("stack", "ls", "--json")
                .valueStream()
                .filter(entry -> entry.path("resourceCount").asInt(1) > 0)
                .map(entry ->
                        new Stack(new StackName(Optional.of(entry.path("name").asText()))))
                .toList();
    }

    public StackName name() {
        return name;
    }

    public Outputs outputs() {
        return Outputs.parse(ask("stack", "output", "--json", "--show-secrets"), name.toString(), name.option());
    }

    public State state() {
        return State.of(askForJson("stack", "export"), name);
    }

    /** What the configured cluster costs, if it has a price. */
    public Optional<Quote> quote() {
        return Quote.of(askForJson("config", "--json"));
    }

    /** The latest finished operations, newest first. Pulumi Cloud also lists one that is in progress. */
    public List<Update> history() {
        return askForJson("stack", "history", "--json", "--page-size=100")
                .valueStream()
                .map(Update::of)
                .toList();
    }

    /** The keys that are set, without their namespace. */
    public List<String> configuredKeys() {
        return askForJson("config", "--json")
                .propertyStream()
                .map(entry -> Update.withoutNamespace(entry.getKey()))
                .toList();
    }

    /** Writes values that are no secrets to the stack's configuration file. */
    public void configure(Map<String, String> values) {
        Stream<String> assignments =
                values.entrySet().stream().map(entry -> "--plaintext=" + entry.getKey() + "=" + entry.getValue());
        ask(Stream.concat(Stream.of("config", "set-all"), assignments).toArray(String[]::new));
    }

    public void unconfigure(Collection<String> keys) {
        ask(Stream.concat(Stream.of("config", "rm-all"), keys.stream()).toArray(String[]::new));
    }

    /** Whether the state is kept in a folder of this machine. */
    public boolean hasLocalBackend() {
        LocalProgram.Answer answer = pulumi.ask(List.of("whoami", "--json"));
        return answer.succeeded() && json(answer.output()).path("url").asText().startsWith("file://");
    }

    /** Whether the stack has a configuration file here, but is new to the backend. */
    public boolean isOnlyConfigured() {
        return name.configurationFile()
                        .map(Path::of)
                        .filter(Files::isRegularFile)
                        .isPresent()
                && !exists();
    }

    /** Whether the backend has it, or cannot say that it has not. */
    public boolean exists() {
        return !pulumi.ask(arguments("stack", "export")).errors().contains("no stack named");
    }

    /** Makes it the stack of a plain {@code pulumi up}. */
    public void select() {
        ask("stack", "select");
    }

    public void create() {
        ask("stack", "init", "--no-select");
    }

    /** Deploys. Cancellation asks Pulumi to stop, and then waits for it. */
    public OperationResult up(Consumer<String> progress, Cancellation cancellation) {
        return new Operation(pulumi, name, progress).run(operation("up"), cancellation);
    }

    /** Says what {@link #up} would do. */
    public OperationResult preview(Consumer<String> progress, Cancellation cancellation) {
        return new Operation(pulumi, name, progress).run(arguments("preview", "--suppress-progress"), cancellation);
    }

    /** Leaves a message in the history, which every backend keeps, by a refresh, which changes no resource. */
    public OperationResult note(String message) {
        return new Operation(pulumi, name, line -> {})
                .run(operation("refresh", "--message=" + message), new Cancellation());
    }

    /** Removes as much as can be removed. Nothing interrupts it. */
    public OperationResult destroy(Consumer<String> progress) {
        return new Operation(pulumi, name, progress)
                .run(operation("destroy", "--continue-on-error"), new Cancellation());
    }

    /** The lock that would refuse a destroy. Pulumi shows one only by refusing, and the preview changes nothing. */
    public Optional<Lock> lock() {
        return new Operation(pulumi, name, line -> {})
                .run(arguments("destroy", "--preview-only", "--suppress-progress"), new Cancellation())
                .refusal();
    }

    /** Removes the stack's lock, whoever holds it. */
    public void breakLock() {
        ask("cancel", "--yes");
    }

    private List<String> operation(String... command) {
        Stream<String> unattended = Stream.of("--yes", "--skip-preview", "--suppress-outputs", "--suppress-progress");
        return Stream.concat(arguments(command).stream(), unattended).toList();
    }

    private JsonNode askForJson(String... command) {
        return json(ask(command));
    }

    private String ask(String... command) {
        LocalProgram.Answer answer = pulumi.ask(arguments(command));
        if (answer.succeeded()) {
            return answer.output();
        }
        throw ProblemException.cannotStart(KnownFailure.ofPulumi(answer.errors(), name)
                .orElse(name.command(String.join(" ", command)) + " failed:\n"
                        + answer.errors().strip()));
    }

    private List<String> arguments(String... command) {
        return Stream.concat(Stream.of(command), name.arguments().stream()).toList();
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw ProblemException.cannotStart("`pulumi` printed something other than JSON: " + e.getOriginalMessage());
        }
    }
}
