package dev.fabricbench.bench.sweep;

import dev.fabricbench.bench.sweep.FabricModel.Shot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A cluster of 2 to 256 nodes with a random mix of faults, and the truth about it. */
final class RandomCluster {
    enum Trouble {
        SLOW_NODE,
        SLOW_ADAPTER,
        SLOW_MAJORITY,
        SLOW_RAIL,
        SLOW_LINK,
        SLOW_LEAF,
        DEAD_NODE,
        CONGESTION,
        HOST_LIMIT,
        INTERMITTENT,
        OTHER_TRAFFIC,
        LINK_FLAP,
        PORT_ERRORS,
        NO_TOOL
    }

    final long seed;
    final int nodes;
    final int rails;
    final int leafSize;
    final FabricModel fabric;
    final Set<Trouble> troubles = new TreeSet<>();

    /** The hosts that may be blamed, and what is wrong with each. */
    final Map<String, Trouble> faulty = new LinkedHashMap<>();

    private final Random random;
    private final Deque<String> healthy;

    RandomCluster(long seed, int mostNodes, FabricModel fabric, Set<Trouble> possible) {
        this.seed = seed;
        this.fabric = fabric;
        this.random = new Random(new SplittableRandom(~seed).nextLong());
        // Small clusters are the harder ones to judge, and the commoner.
        this.nodes = (int) Math.round(2 * Math.pow(mostNodes / 2.0, Math.pow(random.nextDouble(), 1.5)));
        this.rails = List.of(1, 1, 2, 2, 4).get(random.nextInt(nodes > 64 ? 4 : 5));
        this.leafSize = nodes >= 8 && random.nextBoolean() ? Math.max(4, nodes / (2 + random.nextInt(7))) : 0;
        List<String> hosts = new ArrayList<>(FabricModel.hosts(nodes));
        Collections.shuffle(hosts, random);
        this.healthy = new ArrayDeque<>(hosts);
        List<Trouble> choices = new ArrayList<>(possible);
        choices.addAll(List.of(Trouble.INTERMITTENT, Trouble.INTERMITTENT));
        int count = List.of(0, 0, 1, 1, 1, 2, 3).get(random.nextInt(7));
        for (int added = 0; added < count && !healthy.isEmpty(); added++) {
            Trouble trouble = choices.get(random.nextInt(choices.size()));
            if (!troubles.contains(trouble) && add(trouble)) {
                troubles.add(trouble);
            }
        }
    }

    /** Whether something is wrong all the time, so that it must never be accepted. */
    boolean hasSteadyFault() {
        return troubles.stream().anyMatch(trouble -> trouble != Trouble.INTERMITTENT);
    }

    Optional<String> hostWith(Trouble trouble) {
        return faulty.keySet().stream()
                .filter(host -> faulty.get(host) == trouble)
                .findFirst();
    }

    private boolean add(Trouble trouble) {
        double share = 0.2 + 0.45 * random.nextDouble();
        int rail = random.nextInt(rails);
        switch (trouble) {
            case SLOW_NODE -> slow(share, inSomeRole(pick(trouble)));
            case SLOW_ADAPTER -> slow(share, inSomeRole(pick(trouble)).and(shot -> shot.rail() == rail));
            case DEAD_NODE -> slow(0, inSomeRole(pick(trouble)));
            case SLOW_RAIL -> slow(share, shot -> shot.rail() == rail);
            case LINK_FLAP, PORT_ERRORS, NO_TOOL -> pick(trouble);
            case SLOW_MAJORITY -> {
                Set<String> slow = new HashSet<>();
                while (slow.size() < 2 * nodes / 3 && !healthy.isEmpty()) {
                    slow.add(pick(trouble));
                }
                slow(share, shot -> !Collections.disjoint(slow, shot.pair().hosts()));
            }
            case SLOW_LINK -> {
                // A sample of a larger cluster says that it may miss one.
                if (nodes > 32 || healthy.size() < 2) {
                    return false;
                }
                String one = pick(trouble);
                String other = pick(trouble);
                slow(share, shot -> shot.involves(one, other));
            }
            case SLOW_LEAF -> {
                if (leafSize == 0) {
                    return false;
                }
                slow(
                        share,
                        shot -> (Simulation.leaf(shot.pair().first(), leafSize) == 1)
                                != (Simulation.leaf(shot.pair().second(), leafSize) == 1));
            }
            case CONGESTION -> {
                if (nodes < 4) {
                    return false;
                }
                double links = random.nextBoolean() ? 1 : Math.max(1, share * (nodes / 2));
                fabric.limit(shot -> Math.min(1, links / shot.pairsOnRail().size()));
            }
            case HOST_LIMIT -> {
                if (rails == 1 || nodes < 3) {
                    return false;
                }
                String host = pick(trouble);
                slow(share, shot -> shot.involves(host) && shot.railsAtOnce() == rails);
            }
            case INTERMITTENT -> slow(share, inSomeRole(pick(trouble)).and(halfTheTime()));
            case OTHER_TRAFFIC -> {
                List<String> hosts = FabricModel.hosts(nodes);
                int sender = random.nextInt(nodes);
                String receiver = hosts.get((sender + 1) % nodes);
                fabric.share(shot -> shot.rail() == rail
                        && (shot.pair().first().equals(hosts.get(sender))
                                || shot.pair().second().equals(receiver)));
            }
        }
        return true;
    }

    /** By a clock with a period of 4 to 12 s, or by the toss of a coin in each round. */
    private Predicate<Shot> halfTheTime() {
        double period = 4 + 8 * random.nextDouble();
        double phase = random.nextDouble();
        long coin = random.nextLong();
        return random.nextBoolean()
                ? shot -> (shot.seconds() / period + phase) % 1 < 0.5
                : shot -> new SplittableRandom(coin + shot.round()).nextBoolean();
    }

    private Predicate<Shot> inSomeRole(String host) {
        return switch (random.nextInt(3)) {
            case 0 -> shot -> shot.pair().first().equals(host);
            case 1 -> shot -> shot.pair().second().equals(host);
            default -> shot -> shot.involves(host);
        };
    }

    private String pick(Trouble trouble) {
        String host = healthy.remove();
        faulty.put(host, trouble);
        return host;
    }

    private void slow(double share, Predicate<Shot> where) {
        fabric.limit(shot -> where.test(shot) ? share : 1);
    }

    @Override
    public String toString() {
        return "seed " + seed + ": " + nodes + " nodes, " + rails + " rails, leaves of " + leafSize + ", " + troubles
                + " " + faulty.entrySet().stream().limit(4).toList();
    }
}
