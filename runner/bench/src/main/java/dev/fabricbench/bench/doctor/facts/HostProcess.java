package dev.fabricbench.bench.doctor.facts;

import dev.fabricbench.bench.fabric.ProbeOutput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A process that lived all through a node's inspection.
 *
 * @param alwaysRunnable whether it wanted a processor at both ends of the inspection, even if it got little of one
 * @param percent of one processor
 * @param launched whether a launch of ours started it
 * @param kept whether it belongs to a Ray cluster that was kept up on purpose
 */
public record HostProcess(
        String id, String name, boolean alwaysRunnable, long percent, boolean launched, boolean kept) {
    /** Without the shell that looked, and what started that. */
    static List<HostProcess> all(ProbeOutput facts) {
        Map<String, String[]> table = new LinkedHashMap<>();
        ProbeOutput lines = facts.under("process");
        lines.names()
                .forEach(id -> lines.text(id)
                        .map(line -> line.split(" ", 4))
                        .filter(fields -> fields.length == 4 && fields[2].matches("-?\\d{1,18}"))
                        .ifPresent(fields -> table.put(id, fields)));
        Set<String> own = lineage(facts.text("self").orElse(""), table);
        List<HostProcess> processes = new ArrayList<>();
        table.forEach((id, fields) -> {
            if (!own.contains(id)) {
                processes.add(new HostProcess(
                        id,
                        fields[3],
                        fields[1].equals("2"),
                        Long.parseLong(fields[2]),
                        facts.has("launched/" + id),
                        lineage(id, table).stream().anyMatch(ancestor -> facts.has("kept/" + ancestor))));
            }
        });
        return List.copyOf(processes);
    }

    private static Set<String> lineage(String id, Map<String, String[]> table) {
        Set<String> lineage = new HashSet<>();
        String next = id;
        while (lineage.add(next) && table.containsKey(next)) {
            next = table.get(next)[0];
        }
        return lineage;
    }

    @Override
    public String toString() {
        return name + " (process " + id + ")";
    }
}
