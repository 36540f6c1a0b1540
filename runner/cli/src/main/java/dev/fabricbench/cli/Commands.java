package dev.fabricbench.cli;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.lab.LabException;
import dev.fabricbench.remote.problem.LocaleText;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import dev.fabricbench.remote.problem.Unforeseen;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Parses a command line, runs the command and words its errors.
 *
 * <p>A subcommand is a picocli {@code Callable<Integer>} that prints to its command line's writers, and reports a
 * user's mistake with a {@link ProblemException}.
 */
final class Commands {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            DoctorCommand.class,
            WatchCommand.class,
            InventoryCommand.class,
            LabCommand.class,
            ParseCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            HistoryCommand.class,
            InitCommand.class,
            NewCommand.class,
            CiCommand.class,
            CompletionCommand.class);

    private Commands() {}

    static int execute(PrintWriter out, PrintWriter err, Surroundings surroundings, String... arguments) {
        try {
            LocaleText.require(String.join("", arguments), "an argument");
            LocaleText.require(System.getProperty("user.dir"), "the name of the working directory");
        } catch (ProblemException e) {
            err.println("error: " + e.getMessage());
            return ExitCode.CANNOT_START.number();
        }
        // No option has such a type, and picocli would load them all.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine commandLine = new CommandLine(new PlaybookCommand(surroundings));
        SUBCOMMANDS.stream()
                .filter(command -> isNeeded(command, List.of(arguments)))
                .forEach(commandLine::addSubcommand);
        return commandLine
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Commands::refuse)
                .setExecutionExceptionHandler(Commands::explain)
                .execute(arguments);
    }

    /** The subcommand that a word may have been meant to be. */
    static Optional<String> nearest(String word) {
        return Suggestions.nearest(
                word, SUBCOMMANDS.stream().map(Commands::nameOf).toList());
    }

    private static String nameOf(Class<?> command) {
        return command.getAnnotation(CommandLine.Command.class).name();
    }

    /** Inspecting a subcommand loads its classes, which a run of playbooks should not pay for. */
    private static boolean isNeeded(Class<?> command, List<String> arguments) {
        return arguments.isEmpty()
                || arguments.get(0).equals(nameOf(CompletionCommand.class))
                || arguments.contains("--help")
                || arguments.contains("-h")
                || arguments.get(0).equals(nameOf(command));
    }

    private static int refuse(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println("error: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.CANNOT_START.number();
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) {
        if (failure instanceof ProblemException mistakes) {
            mistakes.problems().forEach(problem -> command.getErr().println("error: " + problem));
            return ExitCode.of(mistakes).number();
        }
        if (failure instanceof UncheckedIOException || failure instanceof LabException) {
            command.getErr().println("error: " + failure.getMessage());
            return ExitCode.CANNOT_START.number();
        }
        command.getErr().println("error: " + Unforeseen.explain(failure));
        return ExitCode.CANNOT_START.number();
    }
}
