package dev.fabricbench.engine.template;

import dev.fabricbench.engine.yaml.UnsafeText;
import dev.fabricbench.remote.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates Jinja as ansible-core 2.20 does. One instance serves all threads.
 *
 * <p>Arguments named "authored" are what a user wrote in a playbook, an inventory or a file of variables. Results are
 * data: null, Boolean, Long, BigInteger, Double, String, List or Map, never to be passed back as authored. Every
 * failure is a {@link TemplateException}.
 *
 * <p>Lookups and includes find files through the variables {@code ansible_search_path} (a list of folders) and
 * {@code playbook_dir}.
 */
public interface Templates {

    /** Tells whether authored text holds anything to evaluate. */
    static boolean isTemplate(String authored) {
        return UnsafeText.looksLikeTemplate(authored);
    }

    /**
     * Evaluates every template in a value, keeping native types: {@code "{{ [1] }}"} is a list.
     *
     * <p>Items that are {@code omit} are left out of lists and mappings. A whole value that is omitted gives
     * {@link Omit#VALUE}.
     */
    @Nullable
    Object resolve(@Nullable Object authored, Scope scope);

    /** Resolves a mapping of arguments or variables, leaving out those that are omitted. */
    Map<String, @Nullable Object> resolveAll(Map<String, ? extends @Nullable Object> authored, Scope scope);

    /** Gives the resolved value of a variable, or nothing if it is absent or null. */
    Optional<Object> variable(String name, Scope scope);

    /** Evaluates an expression written without braces, as in {@code debug: var=result.rc}. */
    @Nullable
    Object evaluate(String expression, Scope scope);

    /** Evaluates one condition of {@code when} and its kin: a boolean, or an expression that gives one. */
    boolean holds(@Nullable Object condition, Scope scope);

    /**
     * Renders a template file.
     *
     * @param destination where the text will go, for the variable {@code template_destpath}
     */
    String render(Path file, @Nullable String destination, Syntax syntax, Scope scope);

    /**
     * Gives the items of a {@code with_NAME} loop.
     *
     * @param lookup the NAME, such as "items"
     * @param action the task's module, from which first_found tells where to look
     */
    List<@Nullable Object> loop(String lookup, @Nullable Object authored, String action, Scope scope);

    /** Finds syntax errors and unknown filters, tests and lookups in every template in a value. */
    List<String> check(@Nullable Object authored);

    /** Checks a condition or a bare expression, as {@link #check} does for templates. */
    List<String> checkCondition(@Nullable Object condition);

    /** Checks a template file, as {@link #check} does for values. */
    List<Problem> checkFile(Path file, Syntax syntax);

    /** Says what is wrong with the NAME of {@code with_NAME}, if anything. */
    Optional<String> checkLookup(String lookup);
}
