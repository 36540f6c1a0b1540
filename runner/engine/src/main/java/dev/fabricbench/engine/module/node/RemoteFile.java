package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** The answer to an {@link Inspection}. */
public final class RemoteFile {
    private final byte[] answer;
    private int position;

    private final String path;
    private final String linkTarget;
    private final String access;
    private final String nearestExisting;
    private final int umask;
    private final Optional<FileStatus> status;

    RemoteFile(byte[] answer) {
        this.answer = answer;
        path = next('\0');
        linkTarget = next('\0');
        access = next('\0');
        nearestExisting = next('\0');
        umask = Integer.parseInt(next('\n'), 8);
        status = position < answer.length ? Optional.of(FileStatus.parse(next('\n'))) : Optional.empty();
    }

    /** The path that the answer is about, after following a link or entering a folder. */
    public String path() {
        return path;
    }

    public Optional<FileStatus> status() {
        return status;
    }

    public boolean exists() {
        return status.isPresent();
    }

    /** Whether it exists and is not a link to nothing. */
    public boolean resolves() {
        return access.contains("e");
    }

    public boolean isDirectory() {
        return status.filter(FileStatus::isDirectory).isPresent();
    }

    public boolean isLink() {
        return status.filter(FileStatus::isLink).isPresent();
    }

    /** The word that the file module uses for what is there. */
    public String state() {
        return status.map(FileStatus::state).orElse("absent");
    }

    public String linkTarget() {
        return linkTarget;
    }

    /** Whether the task's user has the permission 'r', 'w' or 'x'. */
    public boolean allows(char permission) {
        return access.indexOf(permission) >= 0;
    }

    public int umask() {
        return umask;
    }

    /** The folders above it that do not exist, outermost first. */
    public List<String> missingFolders() {
        List<String> missing = new ArrayList<>();
        int known = path.startsWith(nearestExisting + "/") ? nearestExisting.length() : exists() ? path.length() : 0;
        String name = StringUtils.stripEnd(path, "/");
        for (int slash = name.indexOf('/', known + 1); slash > 0; slash = name.indexOf('/', slash + 1)) {
            missing.add(name.substring(0, slash));
        }
        return missing;
    }

    /** The digest that was asked for, if it is a file that can be read. */
    public Optional<String> digest() {
        String printed = new String(answer, position, answer.length - position, UTF_8);
        return Lines.words(printed).stream().findFirst();
    }

    /** The content that was asked for. It fails the task if there is none to be had. */
    public byte[] content() {
        if (status.filter(FileStatus::isRegular).isEmpty() || !allows('r')) {
            throw failed("cannot read " + path + ": " + obstacle() + ".");
        }
        if (answer.length - position > Inspection.CONTENT_LIMIT) {
            throw failed(path + " is larger than the limit of " + (Inspection.CONTENT_LIMIT >> 20)
                    + " MiB for loading a file. Use fetch, copy or a command.");
        }
        return Arrays.copyOfRange(answer, position, answer.length);
    }

    /** Why this is not a file that can be read. */
    public String obstacle() {
        if (!resolves()) {
            return "file not found";
        }
        return isDirectory() ? "it is a directory" : allows('r') ? "it is not a regular file" : "permission denied";
    }

    private String next(char terminator) {
        int end = ArrayUtils.indexOf(answer, (byte) terminator, position);
        if (end < 0) {
            throw failed("the node's answer about a file was cut short.");
        }
        String field = new String(answer, position, end - position, UTF_8);
        position = end + 1;
        return field;
    }
}
