package dev.fabricbench.bench.fabric;

import dev.fabricbench.bench.results.Quantity;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads a node's RDMA ports, and works out what each can carry.
 *
 * @param adapters the files under {@code class/infiniband}
 * @param nets the files under {@code class/net}
 * @param allowance the bytes a second that the cloud lets one adapter use
 */
record PortReader(ProbeOutput adapters, ProbeOutput nets, Optional<Double> allowance) {
    /** What EFA's driver reports for every adapter when it does not know the rate. */
    private static final double EFA_PLACEHOLDER_RATE = 100e9 / 8;

    /** Nobody puts an adapter behind a PCIe link that carries less of its rate; a hypervisor has made that link up. */
    private static final double LEAST_CREDIBLE_SHARE = 0.25;

    /** These generations of InfiniBand count the two bits in ten that their line code adds. */
    private static final Pattern EIGHT_IN_TEN = Pattern.compile(".*\\(\\d+X(?: [SDQ]DR)?\\)");

    List<RdmaPort> all() {
        return adapters.names().stream()
                .flatMap(name -> {
                    ProbeOutput files = adapters.under(name);
                    Adapter adapter = Adapter.read(name, files);
                    return files.under("ports").numbers().stream().map(number -> read(adapter, number, files));
                })
                .toList();
    }

    private RdmaPort read(Adapter adapter, int number, ProbeOutput files) {
        ProbeOutput port = files.under("ports/" + number);
        RdmaPort.Kind kind = kind(adapter, files, port);
        List<Gid> gids = Gid.table(port);
        List<String> interfaces = files.text("parent")
                .or(() -> port.text("gid_attrs/ndevs/0"))
                .or(() -> gids.stream()
                        .flatMap(gid -> gid.interfaceName().stream())
                        .findFirst())
                .map(List::of)
                .orElseGet(() -> files.under("device/net").names().stream()
                        .filter(net -> nets.number(net + "/dev_port").orElse(0L) == number - 1)
                        .toList());
        Optional<Bond> bond = Bond.over(interfaces, nets)
                .filter(any -> kind == RdmaPort.Kind.ROCE)
                .filter(found -> isOnlyPortOf(found, adapter));
        String reported = port.text("rate").orElse("");
        Optional<Double> linkRate = Quantity.parse(reported.replaceFirst(" *\\(.*", ""))
                .map(Quantity::value)
                .filter(rate -> rate > 0
                        && kind != RdmaPort.Kind.SOFTWARE
                        && !(kind == RdmaPort.Kind.EFA && rate == EFA_PLACEHOLDER_RATE))
                .map(rate -> bond.map(members -> members.rate(rate)).orElse(rate))
                .map(rate -> Math.min(rate, allowance.orElse(rate)));
        double coding = kind == RdmaPort.Kind.INFINIBAND
                        && EIGHT_IN_TEN.matcher(reported).matches()
                ? 0.8
                : 1;
        Optional<String> guid = port.text("gids/0")
                .filter(gid -> !kind.onEthernet() && kind != RdmaPort.Kind.EFA)
                .map(gid -> gid.replaceFirst("^(?:\\w+:){4}", ""));
        return new RdmaPort(
                adapter,
                number,
                kind,
                guid,
                port.text("state").orElse("UNKNOWN").replaceFirst("^\\d+: ", ""),
                linkRate,
                linkRate.map(rate -> throughPcie(rate * coding, rate * coding, adapter)),
                interfaces,
                gids,
                bond);
    }

    /**
     * Limits a rate to what the adapter and its slot can do. What they do now would let lost lanes lower the bar.
     *
     * @param ofOnePort the rate by which the link's figures are found credible
     */
    static double throughPcie(double rate, double ofOnePort, Adapter adapter) {
        return adapter.pci()
                .link()
                .map(link -> link.possible().capacity())
                .filter(capacity -> capacity >= LEAST_CREDIBLE_SHARE * ofOnePort)
                .map(capacity -> Math.min(capacity, rate))
                .orElse(rate);
    }

    /** Where the driver has not joined the members, each remains a port of its own. */
    private boolean isOnlyPortOf(Bond bond, Adapter adapter) {
        return adapter.portCount() == 1
                && adapters.names().stream()
                        .filter(other -> !other.equals(adapter.name()))
                        .noneMatch(other -> bond.members().stream()
                                .anyMatch(member -> adapters.has(other + "/device/net/" + member)));
    }

    private static RdmaPort.Kind kind(Adapter adapter, ProbeOutput files, ProbeOutput port) {
        if (files.has("parent")) {
            return RdmaPort.Kind.SOFTWARE;
        }
        if (adapter.driver().equals("efa")) {
            return RdmaPort.Kind.EFA;
        }
        // Omni-Path calls its link layer InfiniBand.
        if (adapter.driver().equals("hfi1") || adapter.name().startsWith("hfi1_")) {
            return RdmaPort.Kind.OMNI_PATH;
        }
        return port.text("link_layer").orElse("").equals("InfiniBand") ? RdmaPort.Kind.INFINIBAND : RdmaPort.Kind.ROCE;
    }
}
