package dev.fabricbench.cli.step;

import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.bench.tool.custom.ClientServerStartup;
import dev.fabricbench.bench.tool.custom.Custom;
import dev.fabricbench.bench.tool.custom.EachHostStartup;
import dev.fabricbench.bench.tool.custom.FigurePatterns;
import dev.fabricbench.bench.tool.custom.MpiStartup;
import dev.fabricbench.bench.tool.custom.Startup;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The options that describe the user's own program, for {@code tool: custom}. */
final class CustomOptions {
    private static final Option<String> LAUNCHER = Option.text("launcher", "How a custom program starts; mpi.")
            .oneOf(MpiStartup.NAME, EachHostStartup.NAME, ClientServerStartup.NAME);
    private static final Option<Object> FIGURES =
            Option.any("figures", "Patterns for its figures. Its wall time is always one.");
    private static final Option<String> CHDIR = Option.text("chdir", "The folder that it runs in, on every host.");
    private static final Option<String> PAYLOAD =
            Option.text("payload", "The least that one launch moves between nodes, such as 2 GiB.");
    private static final Option<Boolean> GPU_MEMORY = Option.bool("gpu_memory", "Whether it sends from GPU memory.");
    private static final Option<String> LIBRARY =
            Option.text("library", "What moves its data under mpi.").oneOf("mpi", "nccl", "ucx");
    private static final Option<Boolean> BIND_TO_CORES =
            Option.bool("bind_to_cores", "Whether mpi keeps each rank on one core.");
    private static final Option<Object> SERVER_ARGS =
            Option.any("server_args", "The server's program and arguments, for client-server.");
    private static final Option<String> SERVER_READY =
            Option.text("server_ready", "A text that the server prints when it is ready.");
    private static final Option<Long> PORT =
            BenchmarkOptions.count("port", 65_535, "The TCP port of the server, or of the first host; 29500.");

    static final List<Option<?>> ALL = List.of(
            LAUNCHER, FIGURES, CHDIR, PAYLOAD, GPU_MEMORY, LIBRARY, BIND_TO_CORES, SERVER_ARGS, SERVER_READY, PORT);

    private CustomOptions() {}

    /** The tool of that name. */
    static Tool tool(String name, ModuleArguments given) {
        if (!name.equals(Custom.NAME)) {
            refuse(given, "tool: custom", ALL);
            return Tools.named(name);
        }
        Optional<String> directory = given.findFilled(CHDIR);
        if (directory.filter(folder -> !folder.matches("(?s)(/|~/).*|~")).isPresent()) {
            throw ProblemException.failed("chdir must begin with / or ~/.");
        }
        return new Custom(
                startup(given),
                FigurePatterns.parse(given.find(FIGURES).orElse(null)),
                directory,
                given.find(PAYLOAD).map(CustomOptions::payload),
                given.find(GPU_MEMORY).orElse(false));
    }

    private static Startup startup(ModuleArguments given) {
        String launcher = given.find(LAUNCHER).orElse(MpiStartup.NAME);
        if (!launcher.equals(ClientServerStartup.NAME)) {
            refuse(given, "launcher: client-server", List.of(SERVER_ARGS, SERVER_READY));
        }
        if (launcher.equals(MpiStartup.NAME)) {
            refuse(given, "launcher: each-host or client-server", List.of(PORT));
            return new MpiStartup(
                    Workload.Library.valueOf(given.find(LIBRARY).orElse("mpi").toUpperCase(Locale.ROOT)),
                    given.find(BIND_TO_CORES).orElse(false));
        }
        refuse(given, "launcher: mpi", List.of(LIBRARY, BIND_TO_CORES));
        int port = given.find(PORT).map(Long::intValue).orElse(Startup.USUAL_PORT);
        return launcher.equals(EachHostStartup.NAME) ? new EachHostStartup(port) : clientServer(given, port);
    }

    private static Startup clientServer(ModuleArguments given, int port) {
        List<String> server = given.find(SERVER_ARGS)
                .map(words -> BenchmarkOptions.words(SERVER_ARGS, words))
                .filter(words -> !words.isEmpty())
                .orElseThrow(
                        () -> ProblemException.failed(
                                "client-server needs server_args, the server's program and arguments, as in"
                                        + " 'serve --port {port}'. The client is in args, as in 'fetch {server_address}:{port}'."));
        Optional<String> ready = given.findFilled(SERVER_READY);
        if (ready.isEmpty() && !given.has(PORT) && !ClientServerStartup.takesPort(server)) {
            throw ProblemException.failed("client-server cannot tell when the server is ready. Set port to the one"
                    + " that it listens on, use {port} in server_args, or set server_ready to a text that it prints.");
        }
        return new ClientServerStartup(server, port, ready);
    }

    private static long payload(String text) {
        return ByteSizes.parse(text)
                .filter(bytes -> bytes > 0)
                .orElseThrow(() -> ProblemException.failed(
                        "payload is '" + text + "', but must be a whole size above 0, such as 500 MB or 2 GiB."));
    }

    private static void refuse(ModuleArguments given, String owner, List<Option<?>> options) {
        List<String> misplaced =
                options.stream().filter(given::has).map(Option::name).toList();
        if (!misplaced.isEmpty()) {
            throw ProblemException.failed(
                    String.join(" and ", misplaced) + (misplaced.size() == 1 ? " is" : " are") + " for " + owner + ".");
        }
    }
}
