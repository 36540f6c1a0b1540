package dev.fabricbench.bench.sweep.isolation;

/** A host in one role. The roles are judged apart, since a node can be slow in one direction only. */
public record End(String host, Role role) {
    public enum Role {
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
}
