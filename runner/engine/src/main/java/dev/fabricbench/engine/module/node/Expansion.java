package dev.fabricbench.engine.module.node;

import static java.util.Objects.requireNonNullElse;

import dev.fabricbench.remote.connection.Script;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ~}, {@code ~user} and {@code $VARIABLE} from a node. It asks the node only if a word needs it. */
public final class Expansion implements UnaryOperator<String> {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{([^}]*)})");
    private static final Script ENVIRONMENT = new Script("exec env -0", Script.Kind.SELF_CONTAINED);

    private final TaskHost node;
    private @Nullable Map<String, String> environment;

    public Expansion(TaskHost node) {
        this.node = node;
    }

    /** Reads what {@code env -0} prints. */
    public static Map<String, String> variables(String entries) {
        Map<String, String> variables = new TreeMap<>();
        for (String entry : StringUtils.split(entries, '\0')) {
            variables.put(StringUtils.substringBefore(entry, "="), StringUtils.substringAfter(entry, "="));
        }
        return variables;
    }

    /** What the node does not know stays as it is written. */
    @Override
    public String apply(String word) {
        String text = word.indexOf('$') < 0 ? word : VARIABLE.matcher(word).replaceAll(this::value);
        if (!text.startsWith("~")) {
            return text;
        }
        String user = StringUtils.substringBefore(text.substring(1), "/");
        Optional<String> home = user.isEmpty()
                ? Optional.ofNullable(environment().get("HOME"))
                : Account.find(node, user).map(Account::home);
        return home.map(folder -> folder + text.substring(1 + user.length())).orElse(text);
    }

    private String value(MatchResult variable) {
        String name = requireNonNullElse(variable.group(1), variable.group(2));
        return Matcher.quoteReplacement(environment().getOrDefault(name, variable.group()));
    }

    private Map<String, String> environment() {
        if (environment == null) {
            environment = variables(node.output(ENVIRONMENT.call(), "read the environment"));
        }
        return environment;
    }
}
