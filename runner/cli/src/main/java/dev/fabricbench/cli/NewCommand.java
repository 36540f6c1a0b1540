package dev.fabricbench.cli;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.cli.newstack.Cloud;
import dev.fabricbench.cli.newstack.NewStack;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.remote.terminal.Terminal;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Makes a stack on a cloud. */
@Command(
        name = "new",
        footer = "%nExample: fabricbench new azure",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false,
        description = "Make a stack that is ready for --up, and state its cost. Nothing is deployed, and no stack is"
                + " overwritten. On a terminal, what no option gives is asked.")
final class NewCommand implements Callable<Integer> {
    /** The keys by which the providers take credentials, such as {@code aws:secretKey}. */
    private static final Pattern CREDENTIAL =
            Pattern.compile("(?i)[\\w-]+:\\w*(secret|secretKey|accessKey|password|token)");

    @SuppressWarnings("NullAway.Init")
    @Spec
    private CommandSpec spec;

    @SuppressWarnings("NullAway.Init")
    @ParentCommand
    private PlaybookCommand root;

    @Parameters(paramLabel = "CLOUD", description = "azure or aws.")
    private Cloud cloud = Cloud.AZURE;

    @Option(names = "--stack", paramLabel = "NAME", description = "The stack's name. Default: the cloud's.")
    private @Nullable String name;

    @Option(
            names = "--allow-ssh-from",
            paramLabel = "RANGE",
            description = "The IPv4 address or range that may reach SSH.")
    private @Nullable String range;

    @Option(
            names = "--address-from",
            paramLabel = "URL",
            description = "Look your address up at this service instead, such as https://checkip.amazonaws.com.")
    private @Nullable URI addressService;

    @Option(names = "--region", paramLabel = "REGION", description = "Default: eastus, or us-east-2.")
    private @Nullable String region;

    @Option(names = "--size", paramLabel = "SIZE", description = "Default: Standard_HB176-24rs_v4, or g7e.12xlarge.")
    private @Nullable String size;

    @Option(names = "--nodes", paramLabel = "N", description = "Default: 2.")
    private @Nullable String nodes;

    @Option(names = "--ttl", paramLabel = "TIME", description = "When the cloud stops the nodes. Default: 6h.")
    private @Nullable String ttl;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any other key of the stack, such as spot=true.")
    private Map<String, String> others = new TreeMap<>();

    @Option(names = "--no-preview", description = "Do not ask the cloud about quota and price now.")
    private boolean noPreview;

    @Override
    public Integer call() {
        CommandLine line = spec.commandLine();
        String stack = requireNonNullElse(name, cloud.target());
        if (!stack.matches("([\\w.-]+/){0,2}\\w[\\w.-]{0,99}")) {
            throw new ParameterException(line, "--stack takes letters, digits and _ . - but not '" + stack + "'.");
        }
        if (range != null && addressService != null) {
            throw new ParameterException(line, "give --allow-ssh-from or --address-from, not both.");
        }
        if (others.containsKey("target")) {
            throw new ParameterException(line, "the target is the cloud that follows `new`; remove --set target.");
        }
        others.keySet().stream()
                .filter(CREDENTIAL.asMatchPredicate())
                .findFirst()
                .ifPresent(key -> {
                    throw new ParameterException(
                            line,
                            "--set would write " + key
                                    + " to the stack's file as plain text; sign in with the cloud's CLI or by environment variables.");
                });
        Surroundings surroundings = root.surroundings();
        NewStack work = new NewStack(
                cloud, stack, keys(), Optional.ofNullable(addressService), !noPreview, surroundings.environment());
        Terminal terminal =
                new Terminal(line.getOut(), line.getErr(), surroundings.terminal(), surroundings.environment());
        return Lifecycle.run(terminal, work::run).number();
    }

    private Map<String, String> keys() {
        Map<String, String> keys = new TreeMap<>(others);
        Optional.ofNullable(range).ifPresent(value -> keys.put("allowSshFrom", value));
        Optional.ofNullable(region).ifPresent(value -> keys.put(cloud.regionKey(), value));
        Optional.ofNullable(size).ifPresent(value -> keys.put("size", value));
        Optional.ofNullable(nodes).ifPresent(value -> keys.put("nodes", value));
        Optional.ofNullable(ttl).ifPresent(value -> keys.put("ttl", value));
        return keys;
    }
}
