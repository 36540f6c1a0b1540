package dev.fabricbench.engine.module.account;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A line of authorized_keys or known_hosts.
 *
 * @param prefix the options in the first, and the marker and host names in the second
 */
record KeyLine(String prefix, String type, String key, String comment) {
    private static final Pattern WORD = Pattern.compile("(?:\"(?:\\\\.|[^\"\\\\])*+\"|\\S)++");
    private static final Pattern TYPE = Pattern.compile("(ssh|ecdsa|sk|rsa|webauthn)-[\\w@.-]+");

    /** Nothing for a comment or a line that holds no key. */
    static Optional<KeyLine> parse(String line) {
        List<MatchResult> words = line.stripLeading().startsWith("#")
                ? List.of()
                : WORD.matcher(line).results().toList();
        for (int i = 0; i + 1 < words.size(); i++) {
            MatchResult type = words.get(i);
            MatchResult key = words.get(i + 1);
            if (TYPE.matcher(type.group()).matches() && key.group().matches("[A-Za-z0-9+/=]+")) {
                return Optional.of(new KeyLine(
                        line.substring(0, type.start()).strip(),
                        type.group(),
                        key.group(),
                        line.substring(key.end()).strip()));
            }
        }
        return Optional.empty();
    }

    /** Every key in a text, where any other line but a comment fails the task. */
    static List<KeyLine> parseAll(String text) {
        return text.replace("\ufeff", "")
                .lines()
                .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("#"))
                .map(line -> parse(line)
                        .orElseThrow(() -> failed(
                                line.contains("PRIVATE KEY")
                                        ? "'key' is a private key. Give the public one, from the .pub file."
                                        : "invalid key specified: " + StringUtils.abbreviate(line, 60))))
                .toList();
    }

    KeyLine withPrefix(String other) {
        return new KeyLine(other, type, key, comment);
    }

    KeyLine withComment(String other) {
        return new KeyLine(prefix, type, key, other);
    }

    String text() {
        return String.join(" ", prefix, type, key, comment).strip();
    }
}
