package dev.fabricbench.bench.matrix;

import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a step's {@code matrix}, and reports every mistake in it before a node is looked at. */
public final class MatrixReader {
    public static final int MOST_COMBINATIONS = 256;

    private static final int MOST_NAMES = 32;
    private static final int LONGEST_VALUE = 500;
    private static final int MOST_RANKS_PER_NODE = 4096;
    private static final String EXAMPLE = "{UCX_RNDV_THRESH: [8192, 65536], nodes: [2, 4]}";

    /** Whole words, since NCCL_IB_PKEY and max_tokens are ordinary settings. */
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)PASSW(OR)?D|PASSPHRASE|CREDENTIAL"
            + "|(^|_)(SECRET|TOKEN|PASS)(_|$)|(API|ACCESS|PRIVATE|ACCOUNT|LICEN[CS]E)_?KEY");

    private static final Pattern SECRET_VALUE =
            Pattern.compile("(?i)://[^/\\s]*@|://\\S*[?&][\\w-]*(sig|signature|token|key)=");

    private final Problems problems = new Problems();
    private final Map<String, String> environment;

    private MatrixReader(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * Reads a mapping from names to values, or a line such as {@code UCX_RNDV_THRESH=8192,65536 nodes=2,4}.
     *
     * @param environment the task's, whose secrets must not reach the results by way of the matrix
     */
    public static Matrix read(@Nullable Object option, Scaling scaling, Map<String, String> environment) {
        if (option == null) {
            return Matrix.NONE;
        }
        Map<?, ?> given = option instanceof Map<?, ?> mapping ? mapping : fromLine(option);
        refuseTooMany(given);
        MatrixReader reader = new MatrixReader(environment);
        Map<String, List<String>> values = new LinkedHashMap<>();
        given.forEach((key, tried) -> {
            String name = String.valueOf(key);
            reader.problems.attempt(() -> reader.values(name, items(tried))).ifPresent(list -> values.put(name, list));
        });
        reader.problems.throwIfAny(ProblemException.Category.FAILED);
        return new Matrix(values, scaling);
    }

    private static Map<String, List<String>> fromLine(Object option) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String word : option.toString().strip().split("\\s+", -1)) {
            String[] parts = word.split("=", 2);
            if (!(option instanceof String) || parts.length < 2) {
                throw mistake("must map names to lists of values, as in " + EXAMPLE
                        + ", or be a line such as 'UCX_RNDV_THRESH=8192,65536 nodes=2,4'.");
            }
            if (values.put(parts[0], List.of(parts[1].split(",", -1))) != null) {
                throw mistake(parts[0] + " is named twice.");
            }
        }
        return values;
    }

    private static void refuseTooMany(Map<?, ?> given) {
        if (given.size() > MOST_NAMES) {
            throw mistake("it has " + given.size() + " names, and the most is " + MOST_NAMES + ".");
        }
        BigInteger count = given.values().stream()
                .map(tried -> BigInteger.valueOf(Math.max(1, items(tried).size())))
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (count.compareTo(BigInteger.valueOf(MOST_COMBINATIONS)) > 0) {
            throw mistake("it has " + count + " combinations, and the most is " + MOST_COMBINATIONS
                    + ". Vary fewer settings at once, and fix each winner before you try the next.");
        }
    }

    private List<String> values(String name, List<?> items) {
        if (!name.matches("[A-Za-z]\\w{0,79}") || name.startsWith("FABRICBENCH_")) {
            throw mistake("'" + StringUtils.abbreviate(name, 80)
                    + "' cannot be a name. One begins with a letter, has only letters, digits and _, and is not ours.");
        }
        if (items.isEmpty()) {
            throw mistake(name + " has no values.");
        }
        List<String> values = items.stream().map(item -> value(name, item)).toList();
        if (SECRET_NAME.matcher(name).find() || values.stream().anyMatch(this::isSecret)) {
            throw mistake(name + " seems to hold a secret, and a matrix's values go into the results and onto command"
                    + " lines. Give it in the task's environment.");
        }
        for (String value : values) {
            if (Collections.frequency(values, value) > 1) {
                throw mistake(name + " has the value '" + value + "' twice.");
            }
            int most = name.equals(Combination.NODES) ? Integer.MAX_VALUE : MOST_RANKS_PER_NODE;
            if (Combination.isCount(name) && !(value.matches("[1-9]\\d{0,8}") && Integer.parseInt(value) <= most)) {
                throw mistake(name + " has '" + value + "', but takes whole numbers from 1"
                        + (most == MOST_RANKS_PER_NODE ? " to " + most : "") + ".");
            }
        }
        return values;
    }

    private static String value(String name, @Nullable Object item) {
        if (item == null || "".equals(item)) {
            if (!Combination.isVariable(name)) {
                throw mistake(name + " has an empty value. Only an environment variable can be left at its default.");
            }
            return Combination.DEFAULT;
        }
        if (item instanceof List<?> || item instanceof Map<?, ?>) {
            throw mistake(name + " must have a list of plain values, as in " + EXAMPLE + ".");
        }
        String value = item instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).toPlainString()
                : item.toString();
        if (value.length() > LONGEST_VALUE || value.chars().anyMatch(Character::isISOControl)) {
            throw mistake("a value of " + name + " is not one line of at most " + LONGEST_VALUE + " characters.");
        }
        return value;
    }

    private boolean isSecret(String value) {
        return SECRET_VALUE.matcher(value).find()
                || environment.entrySet().stream()
                        .anyMatch(variable ->
                                SECRET_NAME.matcher(variable.getKey()).find()
                                        && variable.getValue().length() >= 6
                                        && value.contains(variable.getValue()));
    }

    private static List<?> items(@Nullable Object tried) {
        return tried instanceof List<?> list ? list : Stream.ofNullable(tried).toList();
    }

    private static ProblemException mistake(String message) {
        return ProblemException.failed("matrix: " + message);
    }
}
