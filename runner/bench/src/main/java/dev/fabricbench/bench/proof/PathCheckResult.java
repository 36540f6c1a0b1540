package dev.fabricbench.bench.proof;

import dev.fabricbench.bench.results.Proof;

/** A proof, and the reason for it unless the traffic speaks for itself. */
record PathCheckResult(Proof proof, String reason) {
    static final PathCheckResult PROVEN = new PathCheckResult(Proof.PROVEN, "");

    static PathCheckResult unknown(String reason) {
        return new PathCheckResult(Proof.UNKNOWN, reason);
    }

    static PathCheckResult contradicted(String reason) {
        return new PathCheckResult(Proof.CONTRADICTED, reason);
    }

    /** The worse of the two; of equals, this one. */
    PathCheckResult and(PathCheckResult other) {
        return proof.and(other.proof) == proof ? this : other;
    }
}
