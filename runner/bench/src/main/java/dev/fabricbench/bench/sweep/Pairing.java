package dev.fabricbench.bench.sweep;

/**
 * What a playbook asks of a sweep.
 *
 * @param partners how many others each host is measured with, at most
 * @param concurrent how many pairs run side by side, at most
 * @param tolerance the share by which a pair may fall behind the others
 */
public record Pairing(int partners, int concurrent, double tolerance) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    public static final Pairing ALL = new Pairing(UNLIMITED, UNLIMITED, 0.2);
}
