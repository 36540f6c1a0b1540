package dev.fabricbench.lab;

import java.util.HexFormat;

/** One of a lab's separate networks: a switch, and an interface of the same name on every node. */
public record Network(String name, int secondOctet, int thirdOctet, String hostNameSuffix) {
    public static final Network ETHERNET = new Network("eth0", 77, 0, "");

    public static Network fabric(int rail) {
        return new Network("ib" + rail, 78, rail, rail == 0 ? "-ib" : "-ib" + rail);
    }

    public boolean isFabric() {
        return !equals(ETHERNET);
    }

    public String hostName(Node node) {
        return node.name() + hostNameSuffix;
    }

    public String address(Node node) {
        return "10." + secondOctet + "." + thirdOctet + "." + node.number();
    }

    /** Fixed, so that its neighbours can reach a node as soon as it has rebooted. */
    public String hardwareAddress(Node node) {
        return HexFormat.ofDelimiter(":")
                .formatHex(new byte[] {2, 0, 10, (byte) secondOctet, (byte) thirdOctet, (byte) node.number()});
    }
}
