package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.results.Proof;

/** A proof, and the reason for it unless the traffic speaks for itself. */
record Ruling(Proof proof, String reason) {
    static final Ruling PROVEN = new Ruling(Proof.PROVEN, "");

    static Ruling unknown(String reason) {
        return new Ruling(Proof.UNKNOWN, reason);
    }

    static Ruling contradicted(String reason) {
        return new Ruling(Proof.CONTRADICTED, reason);
    }

    /** The worse of the two; of equals, this one. */
    Ruling and(Ruling other) {
        return proof.and(other.proof) == proof ? this : other;
    }
}
