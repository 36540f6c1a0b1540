package dev.fabricbench.engine.module.source;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Inspection;
import dev.fabricbench.engine.module.node.TaskHost;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The digest that a download must have. */
record Checksum(String algorithm, String value) {
    private static final Pattern FORM = Pattern.compile("(md5|sha1|sha224|sha256|sha384|sha512):(.+)", Pattern.DOTALL);
    private static final Pattern BSD_LINE = Pattern.compile("\\w+ ?\\((.*)\\) ?= (\\p{XDigit}+)");

    /** Reads {@code algorithm:digest}, or {@code algorithm:URL} of a list of digests that has the file's name. */
    static Checksum parse(String text, String fileName, UnaryOperator<String> fetch) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw failed(
                    "The checksum parameter has to be in format <algorithm>:<checksum>, with md5, sha1 or one of sha224 to sha512.");
        }
        String written = form.group(2).strip();
        String value = written.contains("://") ? listed(fetch.apply(written), fileName, written) : written;
        value = value.replaceAll("\\W", "").toLowerCase(Locale.ROOT);
        if (!value.matches("\\p{XDigit}+")) {
            throw failed("The checksum format is invalid");
        }
        return new Checksum(form.group(1), value);
    }

    private static String listed(String list, String fileName, String url) {
        List<String> lines = list.strip().lines().toList();
        for (String line : lines) {
            Matcher bsd = BSD_LINE.matcher(line.strip());
            String[] words = bsd.matches()
                    ? new String[] {bsd.group(2), bsd.group(1)}
                    : line.strip().split("\\s+", 2);
            if (words.length == 1
                    ? lines.size() == 1
                    : StringUtils.stripStart(words[1], "*./").equals(fileName)) {
                return words[0];
            }
        }
        throw failed("Unable to find a checksum for file '" + fileName + "' in '" + HttpRequest.withoutCredentials(url)
                + "'");
    }

    String of(TaskHost node, String path) {
        return node.inspect(Inspection.of(path).following(true).withDigest(algorithm))
                .digest()
                .orElse("");
    }
}
