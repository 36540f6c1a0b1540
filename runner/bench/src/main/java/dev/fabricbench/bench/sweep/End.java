package dev.fabricbench.bench.sweep;

import java.util.List;

/** A host in one role. The roles are judged apart, since a node can be slow in one direction only. */
record End(String host, Role role) {
    enum Role {
        SENDING,
        RECEIVING,
        BOTH
    }

    /** A partner in the role that goes with this one. */
    End facing(String partner) {
        return new End(
                partner,
                switch (role) {
                    case SENDING -> Role.RECEIVING;
                    case RECEIVING -> Role.SENDING;
                    case BOTH -> Role.BOTH;
                });
    }

    Pair with(String partner, List<String> hosts) {
        return switch (role) {
            case SENDING -> new Pair(host, partner);
            case RECEIVING -> new Pair(partner, host);
            case BOTH -> new Pair(host, partner).orderedAs(hosts);
        };
    }
}
