package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.Member;
import dev.fabricbench.bench.gpu.Leaks;
import dev.fabricbench.bench.gpu.PeerMemory;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Plan;
import dev.fabricbench.bench.launcher.Site;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.Tool;
import java.util.List;

/** A trial worked out in full: what runs, where, and by which commands. */
public record Assignment(Tool tool, Workload workload, Placement placement, Launcher launcher) {
    Plan plan() {
        return launcher.plan(workload, placement).precededBy(PeerMemory.checks(workload, placement));
    }

    /** Only launches from GPU memory cause them, or suffer from them. */
    Leaks leaks() {
        return new Leaks(
                workload.gpuMemory()
                        ? placement.sites().stream().map(Site::machine).toList()
                        : List.of());
    }

    List<Member> members() {
        return placement.sites().stream().map(Site::member).toList();
    }
}
