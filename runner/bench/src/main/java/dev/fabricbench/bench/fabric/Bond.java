package dev.fabricbench.bench.fabric;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The links that one RDMA port stands for. The port reports the rate of only one.
 *
 * @param shared whether all members carry traffic, and not one at a time
 * @param memberRate the bytes a second of the fastest
 */
public record Bond(String name, List<String> members, List<String> down, boolean shared, Optional<Double> memberRate) {
    /** The bond that is one of these interfaces, or lies above one. */
    static Optional<Bond> over(List<String> interfaces, ProbeOutput nets) {
        return nets.names().stream()
                .filter(name -> nets.has(name + "/bonding/mode") || nets.has(name + "/bonding/slaves"))
                .map(name -> read(name, nets))
                .filter(bond -> interfaces.contains(bond.name) || !Collections.disjoint(interfaces, bond.members))
                .findFirst();
    }

    private static Bond read(String name, ProbeOutput nets) {
        ProbeOutput files = nets.under(name);
        List<String> members = files.text("bonding/slaves")
                .map(names -> List.of(names.split(" +")))
                .orElseGet(() -> NetworkInterface.read(name, files).lower());
        return new Bond(
                name,
                members,
                members.stream()
                        .filter(member -> nets.text(member + "/bonding_slave/mii_status")
                                .or(() -> nets.text(member + "/operstate"))
                                .orElse("")
                                .endsWith("down"))
                        .toList(),
                !files.text("bonding/mode").orElse("").startsWith("active-backup"),
                members.stream()
                        .flatMap(member -> nets.number(member + "/speed").stream())
                        .filter(megabits -> megabits > 0)
                        .max(Comparator.naturalOrder())
                        .map(megabits -> megabits * 1e6 / 8));
    }

    /** With every member up, so that a lost one lowers no bar. */
    double rate(double ofPort) {
        return memberRate.orElse(ofPort) * (shared ? Math.max(1, members.size()) : 1);
    }
}
