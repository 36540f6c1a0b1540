package dev.fabricbench.bench.topology;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The leaves in Slurm's topology.conf, or in what {@code scontrol show topology} prints. */
record SlurmTopology(Map<String, List<String>> leavesByHost) implements Cabling {
    static final int MOST_NODES = 500_000;

    private static final Pattern START = Pattern.compile("(?i)(SwitchName|BlockName)\\s*=.*");
    private static final Pattern PAIR = Pattern.compile("\\G\\s*+(\\w++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(\\S*+))");
    private static final List<String> KEYS = List.of("switchname", "nodes", "switches", "linkspeed", "level");
    /** A block is a group for scheduling, often an NVLink domain, and says nothing of switches. */
    private static final Pattern OF_BLOCKS = Pattern.compile("(?i)(BlockName|BlockSizes|AggregatedBlock)\\s*=.*");

    static boolean recognises(String line) {
        return START.matcher(line).matches();
    }

    /** Takes stripped lines. */
    static SlurmTopology read(List<String> lines, String source) {
        Map<String, List<String>> leaves = new HashMap<>();
        int listed = 0;
        StringBuilder entry = new StringBuilder();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).replaceFirst("#.*", "").strip();
            boolean continued = line.endsWith("\\");
            entry.append(line, 0, line.length() - (continued ? 1 : 0));
            if (continued && index + 1 < lines.size()) {
                // An indented key starts a new word, while a list goes on after its comma.
                entry.append(lines.get(index + 1).matches("\\w+\\s*=.*") ? " " : "");
                continue;
            }
            try {
                listed += add(entry.toString().strip(), leaves, MOST_NODES - listed);
            } catch (IllegalArgumentException e) {
                throw ProblemException.invalid(new Location(source, index + 1), e.getMessage() + ".");
            }
            entry.setLength(0);
        }
        HostAliases.addShortNames(leaves);
        return new SlurmTopology(leaves);
    }

    @Override
    public List<String> leaves(HostAliases host) {
        return host.findIn(leavesByHost).orElse(List.of());
    }

    /** Returns how many nodes the entry lists. */
    private static int add(String entry, Map<String, List<String>> leaves, int room) {
        if (entry.isEmpty() || OF_BLOCKS.matcher(entry).matches()) {
            return 0;
        }
        Map<String, String> values = values(entry);
        String name = values.getOrDefault("switchname", "");
        if (name.isEmpty() || !(values.containsKey("nodes") || values.containsKey("switches"))) {
            throw new IllegalArgumentException("a switch needs SwitchName, and either Nodes or Switches");
        }
        // For a switch above the leaves, scontrol also lists all the nodes beneath it.
        if (values.containsKey("switches") || !values.getOrDefault("level", "0").equals("0")) {
            return 0;
        }
        List<String> nodes = SlurmHostList.expand(values.getOrDefault("nodes", ""), room);
        for (String node : nodes) {
            leaves.computeIfAbsent(HostAliases.key(node), unused -> new ArrayList<>(1))
                    .add(name);
        }
        return nodes.size();
    }

    private static Map<String, String> values(String entry) {
        Map<String, String> values = new HashMap<>();
        int end = 0;
        for (Matcher pair = PAIR.matcher(entry); pair.find(); end = pair.end()) {
            String key = pair.group(1).toLowerCase(Locale.ROOT);
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException(Suggestions.unknown("key", key, KEYS)
                        + " The keys are SwitchName, Nodes, Switches and LinkSpeed");
            }
            values.put(key, pair.group(2) == null ? pair.group(3) : pair.group(2));
        }
        if (end < entry.length()) {
            throw new IllegalArgumentException("expected KEY=VALUE with no space in the value, as in"
                    + " SwitchName=leaf1 Nodes=gpu[01-16]. An Include is not followed, so name that file instead");
        }
        return values;
    }
}
