package dev.fabricbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.cli.run.ExitCode;
import dev.fabricbench.remote.problem.Unforeseen;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Optional;

/** The program's entry, and the only place where it exits. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), Surroundings.ofProcess(), arguments));
    }

    /** Runs one command line without a terminal, and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        return run(out, err, new Surroundings(System.getenv(), Optional.empty()), arguments);
    }

    public static int run(PrintWriter out, PrintWriter err, Surroundings surroundings, String... arguments) {
        try {
            // Setting up the parser takes longer than all the rest of this answer.
            if (arguments.length == 1 && arguments[0].equals("--version")) {
                out.println(Version.describe());
                return 0;
            }
            return Commands.execute(out, err, surroundings, arguments);
        } catch (OutOfMemoryError e) {
            err.println("error: " + Unforeseen.explain(e));
            return ExitCode.CANNOT_START.number();
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
