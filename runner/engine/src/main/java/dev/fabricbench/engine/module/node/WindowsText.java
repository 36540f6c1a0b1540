package dev.fabricbench.engine.module.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fabricbench.engine.module.ModuleResult;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises scripts that an editor saved with CRLF or a byte-order mark, either of which breaks them on a node. */
public final class WindowsText {
    /** The mark's three bytes, read as Latin-1, which keeps every byte as it is. */
    private static final String MARK = "\u00ef\u00bb\u00bf";

    private static final int LARGEST_SCRIPT = 1 << 20;
    private static final int SAMPLE = 8192;
    private static final Pattern SCRIPT_NAME =
            Pattern.compile(".*\\.(sh|bash|csh|ksh|zsh|sbatch|slurm|pbs|bashrc|bash_profile|profile|zshrc|cshrc)");

    private WindowsText() {}

    /** The script without them, if it is text and has them. */
    public static Optional<byte[]> repair(Content script) {
        if (script.input().size() > LARGEST_SCRIPT) {
            return Optional.empty();
        }
        String text = new String(script.start(LARGEST_SCRIPT), ISO_8859_1);
        String clean = (text.startsWith(MARK) ? text.substring(MARK.length()) : text).replace(oddLineEnd(text), "\n");
        return text.indexOf('\0') >= 0 || clean.equals(text)
                ? Optional.empty()
                : Optional.of(clean.getBytes(ISO_8859_1));
    }

    /** What to tell the user, if content that is sent byte for byte looks like such a script. */
    public static Optional<String> warning(Content content, String destination) {
        String start = new String(content.start(SAMPLE), ISO_8859_1);
        boolean isScript = start.startsWith("#!")
                || start.startsWith(MARK + "#!")
                || SCRIPT_NAME.matcher(destination).matches();
        if (!isScript || start.indexOf('\0') >= 0 || !(start.startsWith(MARK) || start.contains(oddLineEnd(start)))) {
            return Optional.empty();
        }
        return Optional.of(destination + " is a script with "
                + (start.contains("\r\n")
                        ? "Windows line ends (CRLF)"
                        : start.startsWith(MARK) ? "a byte-order mark" : "CR for its line ends")
                + ", and will not run on the node. Save its source as plain UTF-8 with LF.");
    }

    /** Adds a warning if the command holds such text, as one that {@code lookup('file')} has read may. */
    public static ModuleResult warningAbout(List<String> command, ModuleResult result) {
        return command.stream().anyMatch(word -> word.contains("\r\n") || word.startsWith("\ufeff"))
                ? result.withWarning(
                        "the command has Windows line ends (CRLF) or a byte-order mark, which a shell takes"
                                + " as part of its words. Save the file that it comes from as plain UTF-8 with LF.")
                : result;
    }

    /** A lone CR ends lines only in a text that has no LF; elsewhere a script may mean it. */
    private static String oddLineEnd(String text) {
        return text.contains("\n") ? "\r\n" : "\r";
    }
}
