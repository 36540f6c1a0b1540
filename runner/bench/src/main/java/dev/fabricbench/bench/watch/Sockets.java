package dev.fabricbench.bench.watch;

import static java.util.stream.Collectors.toMap;

import dev.fabricbench.bench.fabric.RemoteHost;
import dev.fabricbench.remote.cancel.Cancellation;
import dev.fabricbench.remote.connection.Script;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node's TCP connections over time. Counters tell how much a device carried, and these tell with whom. */
final class Sockets {
    private static final Script LIST =
            Script.resource(Sockets.class, "sockets.sh").selfContained();
    private static final Pattern ENDS = Pattern.compile("\\d+ +\\d+ +(\\S+):(\\d{1,5}) +(\\S+):(\\d{1,5})");
    private static final Pattern BYTES = Pattern.compile("bytes_\\w+:(\\d{1,18})");

    /** SSH, SMB, Lustre, GPFS, NFS, iSCSI, NVMe and BeeGFS. A node may serve files to the others. */
    private static final Set<Integer> STORAGE_PORTS = Set.of(22, 445, 988, 1191, 2049, 3260, 4420, 8003);

    /** More than a health check moves. */
    private static final long BULK = 16_000;

    private final Map<Route, Long> moved = new HashMap<>();
    private final Map<Route, Integer> opened = new HashMap<>();
    private int listings;
    private Map<Ends, Long> previous;

    private record Ends(String local, int localPort, String peer, int peerPort) {}

    /** Connections between two addresses. */
    record Route(String local, String peer, boolean storage) {}

    /** What the connections have moved before this listing does not count. */
    Sockets(String listing) {
        this.previous = parse(listing);
    }

    static String list(RemoteHost host, Cancellation cancellation) {
        return host.ask("list the connections", LIST.call(), cancellation);
    }

    void add(String listing) {
        Map<Ends, Long> current = parse(listing);
        current.forEach((ends, bytes) -> {
            long before = previous.getOrDefault(ends, 0L);
            boolean storage = STORAGE_PORTS.contains(ends.localPort()) || STORAGE_PORTS.contains(ends.peerPort());
            Route route = new Route(ends.local(), ends.peer(), storage);
            moved.merge(route, bytes < before ? bytes : bytes - before, Long::sum);
            if (!previous.containsKey(ends) && bytes >= BULK) {
                opened.merge(route, 1, Integer::sum);
            }
        });
        listings++;
        previous = current;
    }

    /** Bytes in both directions together. */
    Map<Route, Long> moved() {
        return Map.copyOf(moved);
    }

    /** How many new and busy connections a listing had on average. Those between two listings are never seen. */
    Map<Route, Double> turnover() {
        return opened.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, route -> (double) route.getValue() / listings));
    }

    private static Map<Ends, Long> parse(String listing) {
        Map<Ends, Long> totals = new HashMap<>();
        Ends current = null;
        for (String line : listing.lines().toList()) {
            Matcher ends = ENDS.matcher(line);
            Matcher bytes = BYTES.matcher(line);
            if (ends.matches()) {
                current = new Ends(
                        address(ends.group(1)),
                        Integer.parseInt(ends.group(2)),
                        address(ends.group(3)),
                        Integer.parseInt(ends.group(4)));
            } else if (!bytes.matches()) {
                current = null;
            } else if (current != null) {
                totals.merge(current, Long.valueOf(bytes.group(1)), Long::sum);
            }
        }
        return totals;
    }

    /** Of {@code [::ffff:10.0.0.1]} and {@code 10.0.0.1%eth0}, the plain address. */
    private static String address(String printed) {
        return printed.replaceAll("^\\[(::ffff:)?|]|%.*", "");
    }
}
