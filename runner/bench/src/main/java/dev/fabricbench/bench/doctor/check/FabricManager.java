package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.fabric.ProbeOutput;
import dev.fabricbench.bench.results.Finding;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** On a board with NVSwitches, CUDA fails with error 802 until Fabric Manager has set them up. */
final class FabricManager implements Check {
    private static final String FIX =
            "Start nvidia-fabricmanager in the driver's exact version, and read /var/log/fabricmanager.log. On GB200, look at the switch trays.";
    private static final String NVSWITCH = "0x10de/.*/0x0680..";
    private static final Set<String> STATES = Set.of("Not Started", "In Progress", "Completed");
    private static final Pattern FINE = Pattern.compile("Success|Not Supported|N/A");

    @Override
    public String subject() {
        return "Fabric Manager";
    }

    @Override
    public boolean isQuick() {
        return false;
    }

    @Override
    public void examine(ClusterFacts cluster, CheckResults results) {

        for (HostFacts node : results.withGpus(cluster.nodes())) {
            ProbeOutput gpus = node.facts().under("gpu");
            List<String> telling = gpus.names().stream()
                    .filter(gpu -> gpus.text(gpu + "/fabric.state")
                            .filter(STATES::contains)
                            .isPresent())
                    .toList();
            for (String gpu : telling) {
                String state = gpus.text(gpu + "/fabric.state").orElseThrow();
                String found = state.equals("Completed")
                        ? gpus.text(gpu + "/fabric.status").orElse("Success")
                        : state;
                if (!FINE.matcher(found).find()) {
                    Finding outside = Finding.error(
                                    "fabric-manager-down",
                                    "The GPU has not joined the NVLink fabric, so CUDA may refuse it.",
                                    FIX)
                            .comparing("Completed, Success", found);
                    // A GPU that has no switch to join can complete with an error, and work.
                    boolean mayWork = state.equals("Completed") && node.onPciBus(NVSWITCH) == 0;
                    results.add(node, gpu, mayWork ? outside.asWarning() : outside);
                }
            }
            if (telling.isEmpty()) {
                byItsProcess(node, results);
            }
        }
    }

    /** GPUs before Hopper do not tell. A container or hidepid hides the process, so only the service's word is an error. */
    private static void byItsProcess(HostFacts node, CheckResults results) {
        String service = node.facts().text("fabric_manager").orElse("");
        if (node.onPciBus(NVSWITCH) == 0) {
            results.skip(node, "there is no NVSwitch");
        } else if (!service.equals("active")
                && node.processes().stream().noneMatch(process -> process.name().startsWith("nv-fabricmanage"))) {
            Finding absent = Finding.error(
                            "fabric-manager-down", "The node has NVSwitches, and no Fabric Manager is to be seen.", FIX)
                    .comparing(
                            "nv-fabricmanager", service.isEmpty() ? "no such process" : "a service that is " + service);
            results.add(node, service.equals("failed") ? absent : absent.asWarning());
        }
    }
}
