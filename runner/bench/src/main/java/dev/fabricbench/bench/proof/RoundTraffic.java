package dev.fabricbench.bench.proof;

import static java.util.Objects.requireNonNull;

import dev.fabricbench.bench.fabric.NetworkInterface;
import dev.fabricbench.bench.fabric.ProbedHost;
import dev.fabricbench.bench.results.Evidence;
import dev.fabricbench.bench.results.Transport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shares out what the hosts' counters showed among the launches of a round, and finds what belongs to none. */
public final class RoundTraffic {
    /** Headers add 4.6% to TCP at an MTU of 1,500, and 8% to RoCE at one of 1,024. */
    private static final double ON_THE_WIRE = 1.1;

    /** TCP at worst acknowledges each segment, with 78 bytes for 1,448. */
    private static final double ACKNOWLEDGEMENTS = 0.08;

    /** Setting up a connection, and the tool's output where it takes the same device. */
    private static final long SET_UP_BYTES = 256_000;

    /** Less of a launch's own bytes, or of what the link could have carried, cannot have spoiled a figure. */
    private static final double SPOILING_SHARE = 0.05;

    private static final double SPOILING_SHARE_OF_LINK = 0.01;
    private static final int USUAL_MTU = 1500;

    private final Map<String, HostTraffic> counted;
    private final Map<String, List<LaunchLoad>> loads = new HashMap<>();

    /** The loads are those of all launches that were started, the failed ones too. */
    public RoundTraffic(Map<String, HostTraffic> counted, List<LaunchLoad> all) {
        this.counted = counted;
        all.forEach(load -> load.hosts()
                .forEach(host -> loads.computeIfAbsent(host.name(), first -> new ArrayList<>())
                        .add(load)));
    }

    /** Whether the counters of all its hosts were read. */
    public boolean covers(LaunchLoad load) {
        return load.hosts().stream().allMatch(host -> counted.containsKey(host.name()));
    }

    public ObservedTraffic observed(LaunchLoad load) {
        List<Evidence.Traffic> traffic = new ArrayList<>();
        List<Evidence.Traffic> background = new ArrayList<>();
        List<Evidence.Traffic> surplus = new ArrayList<>();
        for (ProbedHost host : load.hosts()) {
            for (Evidence.Traffic device : on(host).traffic()) {
                List<LaunchLoad> users = users(device);
                if (load.uses(device)) {
                    // Receivers keep all, or one sender that went astray would count against the others.
                    long byOthers = users.stream()
                                    .mapToLong(user -> user.leastSent(host.name()))
                                    .sum()
                            - load.leastSent(host.name());
                    traffic.add(HostTraffic.with(device, device.sent() - byOthers, device.received()));
                } else if (users.isEmpty()) {
                    traffic.add(device);
                } else {
                    surplus.add(beyondCeilings(device, users));
                }
            }
            background.addAll(on(host).background());
        }
        int neighbours = load.hosts().stream()
                .mapToInt(host -> loadsOn(host.name()).size() - 1)
                .max()
                .orElse(0);
        return new ObservedTraffic(
                traffic,
                background,
                surplus,
                neighbours,
                load.hosts().stream().allMatch(host -> on(host).peerMemory()));
    }

    /**
     * The bytes on the launch's links that were no launch's, where they were enough to slow it. They show in two
     * ways: the link was busy while no launch ran, or it carried more than all its launches can have sent.
     */
    public List<Evidence.Traffic> otherTraffic(LaunchLoad load) {
        List<Evidence.Traffic> other = new ArrayList<>();
        for (ProbedHost host : load.hosts()) {
            List<Evidence.Traffic> links = on(host).traffic().stream()
                    .filter(device -> load.sharesLinkWith(host, device))
                    .toList();
            long own = links.stream()
                    .filter(load::uses)
                    .mapToLong(device -> Math.max(device.sent(), device.received()))
                    .max()
                    .orElse(0);
            for (Evidence.Traffic device : links) {
                List<LaunchLoad> users = users(device);
                Evidence.Traffic foreign = whileIdle(load, host, device, users);
                // A tool that gives no account of itself may also use the device that shares the link.
                if (!users.isEmpty() || Double.isFinite(mostTimesPayload(load))) {
                    foreign = HostTraffic.busier(
                            foreign, beyondCeilings(device, users.isEmpty() ? List.of(load) : users));
                }
                if (Math.max(foreign.sent(), foreign.received()) > Math.max(SPOILING_SHARE * own, SET_UP_BYTES)) {
                    other.add(foreign);
                }
            }
        }
        return other;
    }

    private Evidence.Traffic whileIdle(
            LaunchLoad load, ProbedHost host, Evidence.Traffic device, List<LaunchLoad> users) {
        double slowestLink = load.path().devices(host.name()).stream()
                .mapToDouble(own -> own.rate().orElse(0.0))
                .min()
                .orElse(0);
        double least = SPOILING_SHARE_OF_LINK * slowestLink * on(host).window().toMillis() / 1e3;
        // With several devices on a path, nobody knows how the payload was spread over them.
        List<LaunchLoad> pinned = users.stream()
                .filter(user -> user.path().devices(host.name()).size() == 1)
                .toList();
        long sent = device.sent()
                - pinned.stream().mapToLong(user -> user.leastSent(host.name())).sum();
        long received = device.received()
                - pinned.stream()
                        .mapToLong(user -> user.leastReceived(host.name()))
                        .sum();
        return on(host).background().stream()
                .filter(idle ->
                        idle.device().equals(device.device()) && Math.max(idle.sent(), idle.received()) >= least)
                .map(idle -> HostTraffic.with(device, Math.min(idle.sent(), sent), Math.min(idle.received(), received)))
                .findFirst()
                .orElse(HostTraffic.with(device, 0, 0));
    }

    private Evidence.Traffic beyondCeilings(Evidence.Traffic device, List<LaunchLoad> users) {
        double sent = device.sent();
        double received = device.received();
        for (LaunchLoad user : users) {
            double times = mostTimesPayload(user);
            if (!Double.isFinite(times)) {
                return HostTraffic.with(device, 0, 0);
            }
            // A port's verbs bytes are told from its IP bytes by an estimate, so its companion gets a share too.
            double data = user.uses(device) ? ON_THE_WIRE : ACKNOWLEDGEMENTS;
            double again = sentAgain(user);
            double out = times * user.leastSent(device.host());
            double in = times * user.leastReceived(device.host());
            out += out > 0 ? again : 0;
            in += in > 0 ? again : 0;
            sent -= data * out + ACKNOWLEDGEMENTS * in + SET_UP_BYTES;
            received -= data * in + ACKNOWLEDGEMENTS * out + SET_UP_BYTES;
        }
        return HostTraffic.with(device, (long) sent, (long) received);
    }

    private double mostTimesPayload(LaunchLoad load) {
        boolean accountable = covers(load)
                && (load.path().transport() == Transport.Kind.TCP
                        || load.hosts().stream().noneMatch(host -> on(host).rdmaSentAgain()));
        return accountable ? load.mostTimesPayload() : Double.POSITIVE_INFINITY;
    }

    /** The kernel counts TCP's retransmissions for the whole host, so all of them may be this launch's. */
    private long sentAgain(LaunchLoad load) {
        return load.hosts().stream()
                .filter(host -> load.path().transport() == Transport.Kind.TCP && load.leastSent(host.name()) > 0)
                .mapToLong(host -> on(host).tcpSegmentsSentAgain()
                        * (load.path().devices(host.name()).get(0) instanceof NetworkInterface net
                                ? net.mtu()
                                : USUAL_MTU))
                .sum();
    }

    private List<LaunchLoad> users(Evidence.Traffic device) {
        return loadsOn(device.host()).stream().filter(load -> load.uses(device)).toList();
    }

    private List<LaunchLoad> loadsOn(String host) {
        return loads.getOrDefault(host, List.of());
    }

    private HostTraffic on(ProbedHost host) {
        return requireNonNull(counted.get(host.name()), host.name());
    }
}
