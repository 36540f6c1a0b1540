package dev.fabricbench.bench.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands Slurm's lists of nodes, such as {@code gpu[01-04,07],rack[1-2]-n[1-8]}. */
final class SlurmHostList {
    private static final int LONGEST_NAME = 255;
    private static final Pattern NAME = Pattern.compile("(?:[^,\\s\\[\\]]|\\[[^\\[\\]]*+])++");
    private static final Pattern BRACKETS = Pattern.compile("\\[([^]]*)]");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");

    private SlurmHostList() {}

    /** @throws IllegalArgumentException if the list is malformed, or has more than {@code most} names */
    static List<String> expand(String list, int most) {
        if (!NAME.matcher(list).replaceAll("").matches("[,\\s]*")) {
            throw new IllegalArgumentException("the brackets in the list of nodes do not match");
        }
        List<String> names = new ArrayList<>();
        for (Matcher name = NAME.matcher(list); name.find(); ) {
            names.addAll(expandName(name.group(), most - names.size()));
        }
        return names;
    }

    private static List<String> expandName(String name, int most) {
        requireRoom(1, most);
        if (BRACKETS.matcher(name).replaceAll("0").length() > LONGEST_NAME) {
            throw new IllegalArgumentException("a node's name is longer than " + LONGEST_NAME + " characters");
        }
        List<String> heads = List.of("");
        int end = 0;
        for (Matcher brackets = BRACKETS.matcher(name); brackets.find(); end = brackets.end()) {
            String text = name.substring(end, brackets.start());
            List<String> numbers = numbers(brackets.group(1), most / heads.size());
            heads = heads.stream()
                    .flatMap(head -> numbers.stream().map(number -> head + text + number))
                    .toList();
        }
        String tail = name.substring(end);
        return heads.stream().map(head -> head + tail).toList();
    }

    /** The first number of a range sets the width to which all are padded. */
    private static List<String> numbers(String ranges, int most) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text.strip());
            if (!range.matches()) {
                throw new IllegalArgumentException("'" + text + "' is no number or range, such as 01-16");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw new IllegalArgumentException("the range " + text + " runs backwards");
            }
            requireRoom(last - first + 1, most - numbers.size());
            for (long number = first; number <= last; number++) {
                String digits = Long.toString(number);
                numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
            }
        }
        return numbers;
    }

    private static void requireRoom(long count, int room) {
        if (count > room) {
            throw new IllegalArgumentException("the lists of nodes have more names than the limit of "
                    + SlurmTopology.MOST_NODES + ". Keep only the switches of the nodes to be measured");
        }
    }
}
