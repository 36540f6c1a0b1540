package dev.fabricbench.bench.doctor.facts;

import dev.fabricbench.bench.fabric.ProbeOutput;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One way to the next node: by its name, or over an interface of the fabric.
 *
 * @param device the interface that should carry it
 * @param peerDevice its counterpart on the fabric
 * @param rail the position of that interface among the fabric's
 * @param answers the lines of reach.sh
 */
public record NeighbourLink(
        String peer, String address, String device, String peerDevice, int rail, ProbeOutput answers) {
    static final int BY_NAME = -1;

    public boolean byName() {
        return rail == BY_NAME;
    }

    /** The interface that the kernel really takes. */
    public Optional<String> route() {
        return answers.text("route");
    }

    /** False if the peer's name has no address. */
    public boolean resolves() {
        return answers.has("address");
    }

    public boolean wasTried() {
        return answers.has("ping") || wasKnockedAt();
    }

    /** Whether only a program that chooses its source address takes this way, so that no port could be tried. */
    public boolean isRoutedBySource() {
        return answers.has("routed_by_source");
    }

    public boolean wasKnockedAt() {
        return !ports().isEmpty();
    }

    /** Whether anything at all came back. */
    public boolean isAlive() {
        return answers.text("ping").equals(Optional.of("yes"))
                || ports().containsValue("open")
                || ports().containsValue("rejected");
    }

    /** Whether a ping as large as the MTU came back, where a small one did. */
    public Optional<Boolean> carriesFullPackets() {
        return answers.text("ping")
                .filter("yes"::equals)
                .flatMap(small -> answers.text("full_ping"))
                .map("yes"::equals);
    }

    /** The TCP ports that the peer's kernel did not answer for itself. */
    public List<Integer> blockedPorts() {
        return ports().entrySet().stream()
                .filter(port -> !port.getValue().equals("open") && port.getKey().matches("\\d{1,5}"))
                .map(port -> Integer.valueOf(port.getKey()))
                .toList();
    }

    /** Whether even a port from the range that MPI and UCX listen in is blocked. */
    public boolean blocksRanks() {
        return blockedPorts().stream().anyMatch(port -> port >= ConnectivityProbe.EPHEMERAL_PORT);
    }

    private Map<String, String> ports() {
        return answers.under("port").entries();
    }
}
