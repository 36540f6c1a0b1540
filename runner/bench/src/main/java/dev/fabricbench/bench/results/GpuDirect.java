package dev.fabricbench.bench.results;

/** How data in GPU memory reached the network. */
public enum GpuDirect implements Labelled {
    AVAILABLE("GPUDirect available"),
    STAGED("staged through the host"),
    UNKNOWN("GPUDirect unknown");

    private final String description;

    GpuDirect(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
