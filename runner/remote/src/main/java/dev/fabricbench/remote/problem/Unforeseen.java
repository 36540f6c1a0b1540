package dev.fabricbench.remote.problem;

import java.nio.file.InvalidPathException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Words the failures that can arise anywhere. Only a bug gets a stack trace. */
public final class Unforeseen {
    private Unforeseen() {}

    public static String explain(Throwable failure) {
        if (ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
            long heap = Runtime.getRuntime().maxMemory() >> 20;
            return "out of memory, with a heap of " + heap + " MiB ("
                    + ExceptionUtils.getRootCause(failure).getMessage() + "). Give Java more, as in `java -Xmx"
                    + 2 * heap + "m -jar runner.jar`, or work on fewer hosts at once with --forks.";
        }
        if (failure instanceof InvalidPathException name) {
            return LocaleText.explain(name);
        }
        return "internal error; please report it with these lines:\n"
                + ExceptionUtils.getStackTrace(failure).stripTrailing();
    }
}
