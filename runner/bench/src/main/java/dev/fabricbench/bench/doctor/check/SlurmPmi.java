package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.settings.SlurmSettings;
import java.util.List;

/** Ranks that srun starts without a PMI that their MPI speaks abort, or each runs alone. mpirun needs none. */
final class SlurmPmi implements Check {
    private static final String FIX =
            "Set slurm_mpi to one of 'srun --mpi=list' that the MPI speaks, or have mpirun start the ranks with mpi_launcher=mpirun.";

    @Override
    public String subject() {
        return "Slurm's PMI";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        List<HostFacts> inJob = results.among(cluster.nodes(), HostFacts::underSlurm, "this is no Slurm job");
        for (HostFacts node : results.among(
                inJob, node -> !offered(node).isEmpty() && node.facts().has("mpi_version"), "srun or MPI is missing")) {
            SlurmSettings slurm = node.settings().slurm().orElseThrow();
            String mpi = node.facts().text("mpi_version").orElse("");
            boolean intel = mpi.startsWith("Intel");
            String plugin = slurm.mpiPlugin().orElse(intel ? "pmi2" : "pmix");
            if (offered(node).stream().noneMatch(name -> name.equals(plugin) || name.startsWith(plugin + "_v"))) {
                Finding lacking = Finding.error(
                                "slurm-pmi-missing",
                                "Slurm lacks the plug-in " + plugin + ", with which srun would start this MPI's ranks.",
                                FIX)
                        .comparing(plugin, String.join(", ", offered(node)));
                results.add(node, slurm.srun() ? lacking : lacking.asWarning());
            } else if (plugin.equals("none") || (!intel && !plugin.startsWith("pmix"))) {
                Finding unsuited = Finding.error(
                                "slurm-pmi-missing", "slurm_mpi is " + plugin + ", which does not suit this MPI.", FIX)
                        .comparing(intel ? "pmi2" : "pmix", plugin)
                        .shownBy(List.of(mpi));
                // Open MPI could be built with PMI-2 until version 5.
                boolean mayWork = plugin.equals("pmi2") && mpi.matches(".*\\) [1-4]\\..*");
                results.add(node, slurm.srun() && !mayWork ? unsuited : unsuited.asWarning());
            }
        }
    }

    private static List<String> offered(HostFacts node) {
        return node.facts().under("slurm_mpi").names();
    }
}
