package dev.fabricbench.bench.locate;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Command;
import dev.fabricbench.remote.connection.CommandResult;
import dev.fabricbench.remote.connection.ShellWords;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The words that a user puts before a program, usually to run it in a container. */
record CommandPrefix(List<String> words, Program program, RemoteHost remote) {
    static Optional<CommandPrefix> of(Program program, RemoteHost remote) {
        try {
            return remote.settings()
                    .step()
                    .commandPrefix(program.stem())
                    .map(ShellWords::split)
                    .filter(words -> !words.isEmpty())
                    .map(words -> new CommandPrefix(words, program, remote));
        } catch (IllegalArgumentException e) {
            throw ProblemException.failed(program.prefixVariable() + ": " + e.getMessage() + ".");
        }
    }

    /** The one program that must be on the node itself. */
    String runtime() {
        return words.get(0);
    }

    /** Looks for the program under the prefix. MPI and the environment stay those of the node. */
    Software around(Software runtime, Cancellation cancellation) {
        List<String> prefix = Stream.concat(
                        Stream.of(runtime.program()), words.stream().skip(1))
                .toList();
        String wanted = program.wantedOn(remote);
        Command query =
                Command.program(Stream.concat(prefix.stream(), Stream.of("sh", "-c", "command -v \"$0\"", wanted))
                        .toList());
        CommandResult result = remote.run(query.withEnvironment(runtime.environment()), cancellation);
        if (!result.succeeded()) {
            throw ProblemException.failed((remote.name() + ": found no " + wanted + " under "
                            + ShellWords.join(words) + ". Check " + program.prefixVariable() + ", or set "
                            + program.variable() + " to where it is in there. "
                            + result.stderr().tail(1000))
                    .strip());
        }
        return new Software(wanted, runtime.mpi(), runtime.environment(), prefix, Map.of());
    }
}
