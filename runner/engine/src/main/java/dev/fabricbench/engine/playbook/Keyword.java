package dev.fabricbench.engine.playbook;

import dev.fabricbench.remote.problem.ProblemException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A keyword that holds a value, with the type of that value and the places where it may stand. */
public enum Keyword {
    ANY_ERRORS_FATAL(Type.FLAG, Reach.EVERYWHERE),
    BECOME(Type.FLAG, Reach.EVERYWHERE),
    BECOME_METHOD(Type.TEXT, Reach.EVERYWHERE, "sudo", "ansible.builtin.sudo"),
    BECOME_USER(Type.TEXT, Reach.EVERYWHERE),
    CHECK_MODE(Type.FLAG, Reach.EVERYWHERE),
    COLLECTIONS(Type.ANY, Reach.EVERYWHERE),
    CONNECTION(Type.TEXT, Reach.EVERYWHERE, "ssh", "local", "smart", "ansible.builtin.ssh", "ansible.builtin.local"),
    DIFF(Type.FLAG, Reach.EVERYWHERE),
    ENVIRONMENT(Type.ANY, Reach.EVERYWHERE),
    IGNORE_ERRORS(Type.FLAG, Reach.EVERYWHERE),
    IGNORE_UNREACHABLE(Type.FLAG, Reach.EVERYWHERE),
    MODULE_DEFAULTS(Type.ANY, Reach.EVERYWHERE),
    NO_LOG(Type.FLAG, Reach.EVERYWHERE),
    PORT(Type.NUMBER, Reach.EVERYWHERE),
    REMOTE_USER(Type.TEXT, Reach.EVERYWHERE),
    RUN_ONCE(Type.FLAG, Reach.EVERYWHERE),
    TAGS(Type.ANY, Reach.EVERYWHERE),
    THROTTLE(Type.NUMBER, Reach.EVERYWHERE),
    TIMEOUT(Type.NUMBER, Reach.EVERYWHERE),

    DELEGATE_FACTS(Type.FLAG, Reach.BLOCK),
    DELEGATE_TO(Type.TEXT, Reach.BLOCK),
    NOTIFY(Type.ANY, Reach.BLOCK),
    WHEN(Type.CONDITIONS, Reach.BLOCK),

    ASYNC(Type.NUMBER, Reach.TASK),
    CHANGED_WHEN(Type.CONDITIONS, Reach.TASK),
    DELAY(Type.NUMBER, Reach.TASK),
    FAILED_WHEN(Type.CONDITIONS, Reach.TASK),
    POLL(Type.NUMBER, Reach.TASK),
    REGISTER(Type.VARIABLE, Reach.TASK),
    RETRIES(Type.NUMBER, Reach.TASK),
    UNTIL(Type.CONDITIONS, Reach.TASK),

    LISTEN(Type.ANY, Reach.HANDLER),

    BREAK_WHEN(Type.CONDITIONS, Reach.LOOP),
    EXTENDED(Type.FLAG, Reach.LOOP),
    EXTENDED_ALLITEMS(Type.FLAG, Reach.LOOP),
    INDEX_VAR(Type.VARIABLE, Reach.LOOP),
    LABEL(Type.ANY, Reach.LOOP),
    LOOP_VAR(Type.VARIABLE, Reach.LOOP),
    PAUSE(Type.NUMBER, Reach.LOOP),

    FORCE_HANDLERS(Type.FLAG, Reach.PLAY),
    GATHER_FACTS(Type.FLAG, Reach.PLAY),
    HOSTS(Type.ANY, Reach.PLAY),
    MAX_FAIL_PERCENTAGE(Type.NUMBER, Reach.PLAY),
    ORDER(Type.TEXT, Reach.PLAY, "inventory", "reverse_inventory", "sorted", "reverse_sorted", "shuffle"),
    SERIAL(Type.ANY, Reach.PLAY),
    STRATEGY(Type.TEXT, Reach.PLAY, "linear", "free", "ansible.builtin.linear", "ansible.builtin.free"),
    VARS_FILES(Type.ANY, Reach.PLAY),

    GATHERING(Type.TEXT, Reach.CONFIG, "implicit", "explicit", "smart");

    public enum Type {
        FLAG,
        NUMBER,
        TEXT,
        VARIABLE,
        CONDITIONS,
        ANY
    }

    public enum Reach {
        EVERYWHERE,
        /** On roles and blocks, which hand it down, and on tasks. */
        BLOCK,
        TASK,
        HANDLER,
        LOOP,
        PLAY,
        /** Only ansible.cfg can set it. */
        CONFIG
    }

    private static final Set<String> JINJA_WORDS = Set.of("true", "false", "none", "True", "False", "None", "not");
    private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Set<String> TRUE = Set.of("true", "yes", "on", "y", "t", "1", "1.0");
    private static final Set<String> FALSE = Set.of("false", "no", "off", "n", "f", "0", "0.0");

    private final Type type;
    private final Reach reach;
    private final String choices;

    Keyword(Type type, Reach reach, String... choices) {
        this.type = type;
        this.reach = reach;
        this.choices = String.join(", ", choices);
    }

    /** The keywords of the given reaches, by the names that playbooks use. */
    public static Map<String, Keyword> reaching(Reach... reaches) {
        Map<String, Keyword> found = new LinkedHashMap<>();
        for (Keyword keyword : values()) {
            if (List.of(reaches).contains(keyword.reach)) {
                found.put(keyword.key(), keyword);
            }
        }
        return Collections.unmodifiableMap(found);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Type type() {
        return type;
    }

    /** Turns a rendered value into a Boolean, Double or String as the type says, or fails the task. */
    public Object convert(Object value) {
        return switch (type) {
            case FLAG -> flag(key(), value);
            case NUMBER -> number(value);
            case TEXT -> choice(value);
            case VARIABLE -> variableName(value);
            case CONDITIONS, ANY -> value;
        };
    }

    /** Reads a switch as Ansible does, so that yes, on and 1 are true. */
    public static boolean flag(String name, Object value) {
        String word = value.toString().strip().toLowerCase(Locale.ROOT);
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw ProblemException.failed("'" + name + "' must be true or false, not '" + value + "'.");
        }
        return TRUE.contains(word);
    }

    public static boolean isVariableName(String name) {
        return VARIABLE_NAME.matcher(name).matches() && !JINJA_WORDS.contains(name);
    }

    private double number(Object value) {
        try {
            return Double.parseDouble(value.toString().replace("%", ""));
        } catch (NumberFormatException e) {
            throw mustBe("a number", value);
        }
    }

    private String choice(Object value) {
        if (value instanceof Map || value instanceof List) {
            throw mustBe("text", value);
        }
        if (!choices.isEmpty() && !List.of(choices.split(", ", -1)).contains(value.toString())) {
            throw mustBe("one of " + choices, value);
        }
        return value.toString()
                .substring(choices.isEmpty() ? 0 : value.toString().lastIndexOf('.') + 1);
    }

    private String variableName(Object value) {
        if (!isVariableName(value.toString())) {
            throw mustBe("a variable's name, made of letters, digits and underscores, and no word of Jinja's", value);
        }
        return value.toString();
    }

    private ProblemException mustBe(String expected, Object value) {
        return ProblemException.failed("'" + key() + "' must be " + expected + ", not '" + value + "'.");
    }
}
