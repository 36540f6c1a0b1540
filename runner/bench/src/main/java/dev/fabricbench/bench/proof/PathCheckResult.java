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

    /** The worse of the two; of equals, the first that gives a reason. */
    PathCheckResult and(PathCheckResult other) {
        boolean stands = proof == other.proof ? !reason.isEmpty() : proof.and(other.proof) == proof;
        return stands ? this : other;
    }
}
