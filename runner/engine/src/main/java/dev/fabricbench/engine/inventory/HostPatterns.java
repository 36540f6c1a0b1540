package dev.fabricbench.engine.inventory;

import dev.fabricbench.engine.yaml.Glob;
import dev.fabricbench.engine.yaml.TextFiles;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Selects hosts by Ansible's patterns: unions first, then intersections, then exclusions. */
record HostPatterns(Map<String, List<String>> groups, Set<String> hosts, Set<String> localNames) {
    private static final Pattern TERM = Pattern.compile("(?:[^\\s:\\[\\]]|\\[[^]]*])++");
    private static final Pattern SUBSCRIPT = Pattern.compile("(.+)\\[(?:(-?[0-9]{1,9})|([0-9]{1,9})[:-]([0-9]{0,9}))]");

    /** Splits at commas, or at colons if there is no comma. */
    static List<String> split(String pattern) {
        boolean atCommas = pattern.contains(",") || HostNames.isIpv6(pattern);
        Stream<String> terms = atCommas
                ? Arrays.stream(pattern.split(",", -1))
                : TERM.matcher(pattern).results().map(MatchResult::group);
        return terms.map(String::strip).filter(term -> !term.isEmpty()).toList();
    }

    static List<String> splitLimit(String pattern) {
        List<String> terms = new ArrayList<>();
        for (String term : pattern.startsWith("@") && !pattern.contains(",") ? List.of(pattern) : split(pattern)) {
            terms.addAll(term.startsWith("@") ? readLimit(term.substring(1)) : List.of(term));
        }
        return List.copyOf(terms);
    }

    private static List<String> readLimit(String file) {
        if (!Files.isRegularFile(Path.of(file))) {
            throw ProblemException.cannotStart("--limit: " + file + " is not a file.");
        }
        List<String> terms = TextFiles.read(Path.of(file))
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (terms.isEmpty()) {
            throw ProblemException.cannotStart("--limit: " + file + " names no host.");
        }
        return terms;
    }

    Set<String> select(List<String> terms) {
        Set<String> selected = new LinkedHashSet<>();
        List<String> unions =
                terms.stream().filter(term -> operand(term).equals(term)).toList();
        for (String term : unions.isEmpty() ? List.of(Definitions.ALL) : unions) {
            selected.addAll(hosts.contains(term) ? List.of(term) : matches(term));
        }
        for (String term : terms) {
            if (term.startsWith("&")) {
                selected.retainAll(new HashSet<>(matches(operand(term))));
            } else if (term.startsWith("!")) {
                selected.removeAll(new HashSet<>(matches(operand(term))));
            }
        }
        return selected;
    }

    List<String> warnings(List<String> terms) {
        List<String> warnings = new ArrayList<>();
        for (String term : terms) {
            String name = operand(term);
            if (!groups.containsKey(name)
                    && !hosts.contains(name)
                    && matches(name).isEmpty()) {
                Set<String> known = new HashSet<>(groups.keySet());
                known.addAll(hosts);
                warnings.add(Suggestions.unknown("host or group", name, known));
            }
        }
        return warnings;
    }

    private static String operand(String term) {
        return term.startsWith("&") || term.startsWith("!") ? term.substring(1) : term;
    }

    private List<String> matches(String term) {
        Matcher subscript = SUBSCRIPT.matcher(term);
        if (term.startsWith("~") || !subscript.matches()) {
            return named(term);
        }
        List<String> all = named(subscript.group(1));
        if (all.isEmpty()) {
            return all;
        }
        if (subscript.group(2) == null) {
            int last = subscript.group(4).isEmpty() ? all.size() : Integer.parseInt(subscript.group(4));
            int end = Math.min(all.size(), last + 1);
            return all.subList(Math.min(end, Integer.parseInt(subscript.group(3))), end);
        }
        int index = Integer.parseInt(subscript.group(2));
        if (index >= all.size() || index < -all.size()) {
            throw ProblemException.cannotStart("the host pattern '" + term + "' is out of range: '" + subscript.group(1)
                    + "' has " + all.size() + " hosts.");
        }
        return List.of(all.get(Math.floorMod(index, all.size())));
    }

    private List<String> named(String term) {
        if (!term.startsWith("~") && !Glob.hasWildcards(term)) {
            return groups.getOrDefault(term, hosts.contains(term) ? List.of(term) : thisMachine(term));
        }
        Predicate<String> fits =
                term.startsWith("~") ? regex(term) : Glob.compile(term).asMatchPredicate();
        List<String> found = new ArrayList<>();
        groups.forEach((group, members) -> found.addAll(fits.test(group) ? members : List.of()));
        found.addAll(hosts.stream().filter(fits).toList());
        return found;
    }

    /** Any name for this machine selects the inventory's own entry for it, if there is one. */
    private List<String> thisMachine(String term) {
        return localNames.contains(term)
                ? List.of(
                        hosts.stream().filter(localNames::contains).findFirst().orElse(term))
                : List.of();
    }

    private static Predicate<String> regex(String term) {
        try {
            Pattern pattern = Pattern.compile(term.substring(1));
            return name -> pattern.matcher(name).lookingAt();
        } catch (PatternSyntaxException e) {
            throw ProblemException.cannotStart(
                    "the host pattern '" + term + "' is no regular expression: " + e.getDescription() + ".");
        }
    }
}
