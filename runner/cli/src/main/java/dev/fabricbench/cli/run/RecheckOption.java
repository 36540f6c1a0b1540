package dev.fabricbench.cli.run;

import dev.fabricbench.bench.repair.Recheck;
import dev.fabricbench.cli.step.GoodNodes;
import dev.fabricbench.engine.executor.EngineOptions;
import dev.fabricbench.engine.executor.TaskSelection;
import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.UserPaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code -e recheck=RUN_DIR}. It narrows the whole run, so that the other nodes are not even logged in to. */
record RecheckOption(Recheck.Earlier earlier) {
    static Optional<RecheckOption> of(Optional<String> folder, OwnSteps steps) {
        return folder.filter(given -> steps.tasks().anyMatch(OwnSteps::isSweep))
                .map(given -> new RecheckOption(Recheck.Earlier.read(UserPaths.expand(given))));
    }

    Recheck plan(Inventory inventory, Optional<String> limit) {
        Map<String, Optional<String>> available = new LinkedHashMap<>();
        for (String host : limit.map(inventory::limitedTo).orElse(inventory).select("all")) {
            available.put(host, GoodNodes.literal(inventory.variables(host), "instance_id"));
        }
        return Recheck.plan(earlier, available, limit.isPresent());
    }

    static EngineOptions limitedTo(List<String> hosts, EngineOptions options) {
        TaskSelection asked = options.selection();
        TaskSelection narrowed = new TaskSelection(
                asked.tags(), asked.skipTags(), Optional.of(String.join(",", hosts)), asked.startAtTask());
        return new EngineOptions(
                options.tasks(), narrowed, options.extraVariables(), options.forks(), options.forceHandlers());
    }
}
