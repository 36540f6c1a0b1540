package dev.fabricbench.bench.fabric;

/** An RDMA port that is no rail of the fabric. */
public record LeftOutPort(RdmaPort port, Reason reason) {
    public enum Reason {
        NOT_NAMED("not in fabric_devices"),
        NVSWITCH("a bridge to the node's own NVSwitches"),
        MANAGEMENT("a management device"),
        NO_INTERFACE("a port of a multi-plane adapter that carries no data"),
        FRONT_END("the front-end network"),
        IWARP("iWARP, which UCX and NCCL do not use"),
        NOT_GIVEN("not given to this container"),
        VIRTUAL_FUNCTION("a virtual function of another adapter"),
        NOT_FOR_NCCL("not in the site's NCCL_IB_HCA"),
        OTHER_LINK_LAYER("another kind of network than the fabric"),
        OTHER_ADAPTER("another model of adapter than the fabric's, as for storage"),
        OTHER_SUBNET("under another subnet manager than the fabric"),
        AWAY_FROM_GPUS("not under a GPU's PCIe switch as the rails are, so probably for storage"),
        SLOWER_SURPLUS("beyond one rail for each GPU and slower than those, so probably for storage"),
        UNCABLED("Ethernet without a link");

        private final String text;

        Reason(String text) {
            this.text = text;
        }

        /** As it would follow a port's name. */
        public String text() {
            return text;
        }
    }
}
