package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** mpirun starts its daemons by its own path, and people start ranks by one path too. */
final class ProgramPaths implements Check {
    @Override
    public String subject() {
        return "the paths of MPI and the benchmarks";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        Set<String> programs = new TreeSet<>();
        facts.nodes()
                .forEach(node -> programs.addAll(node.facts().under("program").names()));
        programs.forEach(program -> examine(program, facts.nodes(), notes));
    }

    private static void examine(String program, List<HostFacts> nodes, CheckResults notes) {
        Function<HostFacts, Optional<String>> path = node -> node.facts().text("program/" + program);
        Optional<String> somewhere =
                nodes.stream().flatMap(node -> path.apply(node).stream()).findFirst();
        if (somewhere.isEmpty()) {
            nodes.forEach(node -> notes.skip(node, "no node has " + program));
            return;
        }
        Finding missing = Finding.error(
                        "program-missing",
                        program + " is missing, though other nodes have it.",
                        "Install it under the same path on every node, or say where it is with mpi_home or conda_env.")
                .comparing(somewhere.get(), "none");
        nodes.stream().filter(node -> path.apply(node).isEmpty()).forEach(node -> notes.add(node, missing));
        Finding elsewhere = Finding.error(
                "program-path-differs",
                program + " is not where the other nodes have it.",
                "Install it under the same path on every node, or choose one installation with mpi_home or conda_env.");
        Outlier.among(nodes, path).forEach(oddity -> oddity.note(notes, elsewhere));
    }
}
