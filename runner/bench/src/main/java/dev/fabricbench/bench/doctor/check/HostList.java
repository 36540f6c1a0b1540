package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Words;
import java.util.List;
import java.util.stream.Stream;

/** The host list that people hand to mpirun should name the cluster's nodes. Our own launches do not read it. */
final class HostList implements Check {
    @Override
    public String subject() {
        return "the host list";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        List<HostFacts> nodes = notes.among(facts.nodes(), node -> !node.underSlurm(), "Slurm starts the ranks");
        for (HostFacts node : notes.among(nodes, node -> node.facts().has("hostlist"), "there is no host list")) {
            List<String> listed = node.facts().text("hostlist").stream()
                    .flatMap(names -> Stream.of(names.split(" ")))
                    .distinct()
                    .toList();
            List<String> missing = facts.nodes().stream()
                    .filter(peer -> listed.stream().noneMatch(entry -> names(entry, peer)))
                    .map(HostFacts::address)
                    .toList();
            List<String> strangers = listed.stream()
                    .filter(entry -> facts.nodes().stream().noneMatch(peer -> names(entry, peer)))
                    .toList();
            if (!missing.isEmpty()) {
                notes.add(node, wrong("The host list lacks a node.", "no " + Words.names(missing)));
            }
            // Under a limit, the other names may well be nodes.
            if (!strangers.isEmpty() && !node.settings().limited()) {
                notes.add(
                        node,
                        wrong(
                                "The host list names a host that is not among the nodes that answered.",
                                Words.names(strangers)));
            }
        }
    }

    private static Finding wrong(String message, String found) {
        return Finding.warning(
                        "hostlist-wrong",
                        message,
                        "Correct ~/hostlist.txt, or have the playbook 'setup' write it with -e cluster_ssh=true.")
                .comparing("every node and no other", found);
    }

    private static boolean names(String entry, HostFacts node) {
        return Stream.concat(
                        Stream.of(node.name(), node.address(), node.hardware().hostname()),
                        node.hardware().interfaces().stream().flatMap(net -> net.address().stream()))
                .anyMatch(name -> name.equals(entry) || name.startsWith(entry + ".") || entry.startsWith(name + "."));
    }
}
