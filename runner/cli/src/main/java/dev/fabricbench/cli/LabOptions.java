package dev.fabricbench.cli;

import dev.fabricbench.lab.LabSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What a lab is like, for {@code lab up} and {@code --lab}. */
final class LabOptions {
    @Option(
            names = "--rate",
            paramLabel = "[NODE:]INTERFACE=RATE",
            description = "Limit a lab's link in both directions, such as eth0=1gbit, node2:ib0=200mbit,"
                    + " uplink=1gbit or leaf2:uplink=50mbit.")
    private List<String> rates = new ArrayList<>();

    @Option(
            names = "--fabric-interfaces",
            paramLabel = "N",
            description = "Give each lab node ib0, ib1 and so on, up to 8. Default: 1.")
    private int fabricInterfaces = 1;

    @Option(
            names = "--leaves",
            paramLabel = "N",
            description = "Spread the lab's nodes over N leaf switches, whose uplinks --rate can limit.")
    private int leaves;

    @Option(names = "--shared-home", description = "Give all lab nodes the same /home.")
    private boolean sharedHome;

    @Option(names = "--real-users", description = "Give lab nodes several users and the real sudo. Needs root.")
    private boolean realUsers;

    @Option(names = "--share", paramLabel = "DIR", description = "Show a folder to the lab's nodes, read-only.")
    private List<Path> shares = new ArrayList<>();

    LabSpec spec(int nodes) {
        return new LabSpec(nodes, fabricInterfaces, List.of(), realUsers, sharedHome, shares, leaves).withRates(rates);
    }

    boolean anyGiven() {
        return !rates.isEmpty() || fabricInterfaces != 1 || leaves != 0 || sharedHome || realUsers || !shares.isEmpty();
    }
}
