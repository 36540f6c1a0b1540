package dev.fabricbench.engine.module.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.RemoteFile;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PythonRegex;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.Script;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

final class WaitForModule implements HostModule {
    private static final Option<Long> PORT = Option.integer("port", "A TCP port.");
    private static final Option<String> HOST =
            Option.text("host", "The port's host, as the node sees it.").orElse("127.0.0.1");
    private static final Option<String> PATH = Option.text("path", "A file.");
    private static final Option<String> STATE = Option.text("state", "Whether it is to be there.")
            .oneOf("started", "present", "stopped", "absent")
            .orElse("started");
    private static final Option<String> SEARCH_REGEX = Option.text(
            "search_regex",
            "What the file or the server's greeting must hold. It has no effect on `absent` and `stopped`.");
    private static final Option<Long> TIMEOUT =
            Option.integer("timeout", "Seconds to wait; alone, it just sleeps.").orElse(300L);
    private static final Option<Long> DELAY =
            Option.integer("delay", "Seconds before the first try.").orElse(0L);
    private static final Option<Long> SLEEP =
            Option.integer("sleep", "Seconds between tries.").orElse(1L);
    private static final Option<Long> CONNECT_TIMEOUT =
            Option.integer("connect_timeout", "Seconds for each connection.").orElse(5L);
    private static final Option<String> MSG = Option.text("msg", "The message if the time runs out.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("wait_for", "Waits for a port, a file or a time.")
            .options(PORT, HOST, PATH, STATE, SEARCH_REGEX, TIMEOUT, DELAY, SLEEP, CONNECT_TIMEOUT, MSG)
            .atMostOneOf(PORT, PATH)
            .unsupported("active_connection_states", "exclude_hosts")
            .returns("elapsed", "state", "port", "path", "match_groups")
            .differs("For a port, the host needs `bash` or `nc`. `match_groupdict` is not returned.")
            .build();
    private static final Script CONNECT = TaskHost.script(WaitForModule.class, "connect.sh");
    private static final String OPEN = "open\n";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.skipped("remote module (wait_for) does not support check mode");
        }
        Instant start = Instant.now();
        context.cancellation().sleep(Duration.ofSeconds(arguments.get(DELAY)));
        ModuleResult result = ModuleResult.ok()
                .with("state", arguments.get(STATE))
                .with("search_regex", arguments.find(SEARCH_REGEX).orElse(null))
                .with("port", arguments.find(PORT).orElse(null))
                .with("path", arguments.find(PATH).orElse(null));
        if (arguments.has(PORT) || arguments.has(PATH)) {
            ModuleResult outcome = await(TaskHost.of(context), arguments);
            result = outcome.status() == ModuleResult.Status.FAILED ? outcome : result.and(outcome);
        } else {
            context.cancellation().sleep(Duration.ofSeconds(arguments.get(TIMEOUT)));
        }
        return result.with("elapsed", Waiting.secondsSince(start));
    }

    private static ModuleResult await(TaskHost node, ModuleArguments arguments) {
        boolean wanted = List.of("started", "present").contains(arguments.get(STATE));
        Optional<String> search = arguments.findFilled(SEARCH_REGEX).filter(regex -> wanted);
        PythonRegex pattern = PythonRegex.compile(search.orElse(""), Pattern.MULTILINE);
        String subject =
                arguments.find(PATH).map(node::expand).orElseGet(() -> arguments.get(HOST) + ":" + arguments.get(PORT));
        String awaited = search.map(regex -> "search string " + regex + " in ").orElse("")
                + subject
                + (wanted ? "" : " to be gone");
        List<@Nullable String> groups = new ArrayList<>();
        AtomicInteger tries = new AtomicInteger();
        long left = arguments.get(TIMEOUT) - arguments.get(DELAY);
        Optional<String> obstacle = Waiting.seconds(node.context(), left, arguments.get(SLEEP))
                .until(() -> {
                    Optional<String> text = arguments.has(PATH)
                            ? file(node, subject, search.isPresent())
                            : greeting(node, arguments, search.isPresent(), tries.getAndIncrement());
                    Optional<MatchResult> match = text.flatMap(pattern::search);
                    groups.clear();
                    match.ifPresent(found ->
                            IntStream.rangeClosed(1, found.groupCount()).forEach(i -> groups.add(found.group(i))));
                    return match.isPresent() == wanted
                            ? Optional.empty()
                            : Optional.of("Timeout when waiting for " + awaited);
                });
        return obstacle.map(reason -> ModuleResult.failed(arguments.find(MSG).orElse(reason)))
                .orElse(ModuleResult.ok().with("match_groups", groups));
    }

    private static Optional<String> file(TaskHost node, String path, boolean reads) {
        Inspection inspection = Inspection.of(path).following(true);
        RemoteFile file = node.inspect(reads ? inspection.withContent() : inspection);
        if (!file.resolves()) {
            return Optional.empty();
        }
        return Optional.of(reads ? new String(file.content(), UTF_8) : "");
    }

    /** Most greetings come in one piece, so every other try reads once instead of until the time is up. */
    private static Optional<String> greeting(TaskHost node, ModuleArguments arguments, boolean reads, int attempt) {
        String reader = attempt % 2 == 0 ? "dd bs=65536 count=1" : "dd bs=65536 count=16";
        Command connect = CONNECT.call(
                arguments.get(HOST),
                "" + arguments.get(PORT),
                "" + arguments.get(CONNECT_TIMEOUT),
                reads ? reader : "");
        return Optional.of(node.output(connect, "try the port"))
                .filter(text -> text.startsWith(OPEN))
                .map(text -> text.substring(OPEN.length()));
    }
}
