package dev.fabricbench.bench.launcher;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a tool's program is to do, whatever starts it.
 *
 * @param wrapper words before the program, such as a script that binds ranks; with one, MPI binds nothing
 * @param environment the tool's own variables
 */
public record Workload(
        List<String> arguments,
        Library library,
        boolean gpuMemory,
        List<String> wrapper,
        Map<String, String> environment) {

    /** What moves the data, and so must be pinned to the path. */
    public enum Library {
        MPI,
        UCX,
        NCCL,
        /** The arguments name the device or the address. */
        NONE
    }

    public Workload {
        arguments = List.copyOf(arguments);
        wrapper = List.copyOf(wrapper);
        environment = Map.copyOf(environment);
    }

    public Workload(List<String> arguments, Library library, boolean gpuMemory) {
        this(arguments, library, gpuMemory, List.of(), Map.of());
    }

    public Workload withArguments(List<String> others) {
        return new Workload(others, library, gpuMemory, wrapper, environment);
    }

    /** The host's binding, the wrapper, the host's program and the arguments. */
    public List<String> words(BenchmarkHost host) {
        return Stream.of(host.binding(), wrapper, host.software().command(), arguments)
                .flatMap(List::stream)
                .toList();
    }
}
