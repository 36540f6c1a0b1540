package dev.fabricbench.remote.ssh;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Options of ssh_config(5) by their lower-case names, from a command line or from what {@code ssh -G} prints. */
final class SshOptions {
    /** Not an option of ssh's, but the file that {@code -F} names. */
    static final String CONFIG_FILE = "-f";

    private static final Pattern OPTION = Pattern.compile("\\s*(\\w+)(?:\\s*=\\s*|\\s+)(.*)");
    private static final Map<String, String> FLAGS_WITH_VALUE =
            Map.of("-p", "port", "-l", "user", "-i", "identityfile", "-J", "proxyjump", "-F", CONFIG_FILE);
    private static final Pattern FLAG_WITHOUT_EFFECT = Pattern.compile("-[CqTvxa]+");

    private final Map<String, List<String>> values = new LinkedHashMap<>();

    private SshOptions() {}

    /** A word that is not understood becomes an option of that name, which only the system's ssh will accept. */
    static SshOptions ofArguments(List<String> arguments) {
        SshOptions options = new SshOptions();
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            String flag = word.substring(0, Math.min(2, word.length()));
            String name = FLAGS_WITH_VALUE.get(flag);
            if ((name != null || flag.equals("-o")) && (word.length() > 2 || words.hasNext())) {
                String value = word.length() > 2 ? word.substring(2) : words.next();
                if (name == null) {
                    options.addLine(value);
                } else {
                    options.add(name, value);
                }
            } else if (!FLAG_WITHOUT_EFFECT.matcher(word).matches()) {
                options.add(word, "");
            }
        }
        return options;
    }

    static SshOptions ofListing(String listing) {
        SshOptions options = new SshOptions();
        listing.lines().forEach(options::addLine);
        return options;
    }

    Set<String> names() {
        return values.keySet();
    }

    /** Returns the value that counts, which is the first. */
    Optional<String> get(String name) {
        List<String> all = all(name);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
    }

    /** Returns the value, unless it is the word by which ssh turns an option off. */
    Optional<String> enabled(String name) {
        return get(name)
                .filter(value -> !List.of("no", "none", "false", "off").contains(value.toLowerCase(Locale.ROOT)));
    }

    List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    private void addLine(String line) {
        Matcher option = OPTION.matcher(line);
        if (option.matches()) {
            add(
                    option.group(1).toLowerCase(Locale.ROOT),
                    option.group(2).replace("\"", "").strip());
        } else {
            add(line, "");
        }
    }

    private void add(String name, String value) {
        values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }
}
