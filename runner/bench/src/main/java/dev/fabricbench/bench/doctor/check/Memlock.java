package dev.fabricbench.bench.doctor.check;

import dev.fabricbench.bench.doctor.facts.ClusterFacts;
import dev.fabricbench.bench.doctor.facts.HostFacts;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** RDMA pins its buffers. What counts is the limit in the sessions that start ranks, which a terminal's may not show. */
final class Memlock implements Check {
    private static final long ENOUGH = 16L << 30;
    private static final long CAP_IPC_LOCK = 1L << 14;
    private static final long ALL_USERS = 0xFFFF_FFFFL;

    /** With less, a library cannot even make its queues. */
    private static final long LEAST_TO_START = 1L << 20;

    @Override
    public String subject() {
        return "the memlock limit";
    }

    @Override
    public void examine(ClusterFacts facts, CheckResults notes) {
        for (HostFacts node :
                notes.among(notes.withRdma(facts), node -> node.facts().has("memlock"), "the limit cannot be read")) {
            lowest(node, facts)
                    .filter(bytes -> bytes < ENOUGH)
                    .ifPresent(bytes -> notes.add(
                            node,
                            Finding.error(
                                            "memlock-limit",
                                            "A launched process may lock too little memory for RDMA.",
                                            fix(node))
                                    .comparing("unlimited", ByteSizes.exact(bytes))));
        }
    }

    @Override
    public boolean stops(Finding error, BenchmarkNeeds needs, ClusterFacts facts) {
        return needs.rdma()
                && lowest(facts.node(error.hosts().get(0)), facts)
                        .filter(bytes -> bytes < LEAST_TO_START)
                        .isPresent();
    }

    private static String fix(HostFacts node) {
        return node.underSlurm()
                ? "Slurm hands on the limit of the shell that submits the job: run 'ulimit -l unlimited' there. Or have"
                        + " the site set PropagateResourceLimitsExcept=MEMLOCK, and LimitMEMLOCK=infinity for slurmd."
                : "Set memlock to unlimited in /etc/security/limits.d, and in the service or container that"
                        + " starts the ranks (LimitMEMLOCK=infinity); then log in again.";
    }

    /** The kernel heeds CAP_IPC_LOCK only in its first user namespace, which maps every user. */
    private static boolean isExempt(HostFacts node) {
        return node.facts().number("mapped_users").equals(Optional.of(ALL_USERS))
                && node.facts()
                        .text("capabilities")
                        .filter(bits -> bits.matches("\\p{XDigit}{1,16}")
                                && (Long.parseUnsignedLong(bits, 16) & CAP_IPC_LOCK) != 0)
                        .isPresent();
    }

    /** In the runner's session, or in one that another node opened. Empty if all are unlimited. */
    private static Optional<Long> lowest(HostFacts node, ClusterFacts facts) {
        Stream<Long> ofLogins = facts.nodes().stream()
                .flatMap(other -> other.reach().logins().stream())
                .filter(login -> login.worked()
                        && login.peer().equals(node.name())
                        && login.said().matches("\\d{1,15}"))
                .map(login -> Long.parseLong(login.said()) * 1024);
        return Stream.concat(node.facts().number("memlock").stream(), ofLogins)
                .min(Comparator.naturalOrder())
                .filter(any -> !isExempt(node));
    }
}
