package dev.fabricbench.bench.step;

import dev.fabricbench.bench.fabric.NetworkPath;
import dev.fabricbench.bench.fabric.PathDefinition;
import dev.fabricbench.bench.fabric.PathFinder;
import dev.fabricbench.bench.results.Transport;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.remote.problem.ProblemException;
import dev.fabricbench.remote.problem.Problems;
import java.util.List;

/** The paths of a step, cut down to what its tool can drive. */
record ToolPaths(Tool tool, PathFinder finder) {
    /** The paths with their devices on every host. */
    List<NetworkPath> find(StepRequest request) {
        Problems problems = new Problems();
        List<NetworkPath> paths = definitions(request).stream()
                .flatMap(definition -> problems.attempt(() -> finder.find(definition)).stream())
                .toList();
        problems.throwIfAny(ProblemException.Category.FAILED);
        return paths.stream()
                .map(path -> tool.usesOneDevice() ? path.rails().get(0) : path)
                .toList();
    }

    /** With none asked for, those that all hosts offer and the tool can use. */
    List<PathDefinition> definitions(StepRequest request) {
        if (!request.paths().isEmpty()) {
            request.paths().forEach(this::refuseUnlessUsable);
            return request.paths();
        }
        if (!tool.runsOver(Transport.Kind.TCP)) {
            // Where the hosts have no RDMA, asking for it says why.
            return List.of(PathDefinition.of(PathDefinition.Base.RDMA));
        }
        if (request.fastestOnly()) {
            return List.of(tool.runsOver(Transport.Kind.RDMA) ? finder.fastest() : finder.fastestTcp());
        }
        return finder.offered().stream()
                .map(NetworkPath::definition)
                .filter(definition -> tool.runsOver(definition.transport()))
                .toList();
    }

    private void refuseUnlessUsable(PathDefinition definition) {
        if (!tool.runsOver(definition.transport())) {
            throw ProblemException.failed("path '" + definition.name() + "': " + tool.name() + " does not run over "
                    + definition.transport().name() + ". Leave the path out.");
        }
    }
}
