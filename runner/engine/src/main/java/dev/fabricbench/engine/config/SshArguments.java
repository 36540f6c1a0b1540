package dev.fabricbench.engine.config;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Arguments for ssh from Ansible's settings, without those that would stop host keys from being checked. */
record SshArguments(List<String> kept, boolean turnedOffChecking) {
    private static final Pattern UNCHECKED = Pattern.compile(
            "(?i)\\s*(StrictHostKeyChecking[\\s=]+\"?(no|off|false)|UserKnownHostsFile[\\s=]+\"?(/dev/null|none)|NoHostAuthenticationForLocalhost[\\s=]+\"?(yes|true))\"?(\\s.*)?");

    /** Throws {@link IllegalArgumentException} if a quote is never closed. */
    static SshArguments of(String text) {
        List<String> words = ShellWords.split(text.replace('\n', ' '));
        List<String> kept = new ArrayList<>();
        for (String word : words) {
            String previous = kept.isEmpty() ? "" : kept.get(kept.size() - 1);
            if (previous.matches("-[A-Za-z]*o") && UNCHECKED.matcher(word).matches()) {
                kept.remove(kept.size() - 1);
                keepOtherFlags(previous, kept);
            } else if (word.matches("(?s)-[A-Za-z]*o.+")
                    && UNCHECKED.matcher(word.substring(word.indexOf('o') + 1)).matches()) {
                keepOtherFlags(word.substring(0, word.indexOf('o') + 1), kept);
            } else {
                kept.add(word);
            }
        }
        return new SshArguments(List.copyOf(kept), !kept.equals(words));
    }

    /** Of a group such as {@code -Co}, keeps all but the last. */
    private static void keepOtherFlags(String flags, List<String> kept) {
        if (!flags.equals("-o")) {
            kept.add(StringUtils.chop(flags));
        }
    }
}
