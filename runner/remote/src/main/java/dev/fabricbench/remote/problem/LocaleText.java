package dev.fabricbench.remote.problem;

import java.nio.file.InvalidPathException;

/**
 * Guards the text that Java exchanges with the system in the locale's encoding: arguments, environment and file names.
 * Outside a UTF-8 locale it garbles all but ASCII, and says nothing.
 */
public final class LocaleText {
    private static final String ADVICE = "Text that is not ASCII needs a UTF-8 locale, such as LC_ALL=C.UTF-8.";
    private static final boolean IS_UTF_8 = "UTF-8".equals(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private LocaleText() {}

    /**
     * Gives the text back, unless it has been or would be garbled.
     *
     * @param what how a message calls the text, which may be a secret
     */
    public static String require(String text, String what) {
        if (!IS_UTF_8 && !text.chars().allMatch(c -> c < 128)) {
            throw ProblemException.cannotStart(what + " has characters that this locale cannot hold. " + ADVICE);
        }
        if (text.contains("\ufffd")) {
            throw ProblemException.cannotStart(what + " is not UTF-8 text.");
        }
        return text;
    }

    public static String explain(InvalidPathException failure) {
        return "'" + failure.getInput() + "' cannot be a file's name here. "
                + (IS_UTF_8 ? failure.getReason() + "." : ADVICE);
    }
}
