package dev.fabricbench.bench.parse;

import dev.fabricbench.bench.results.GpuDirect;
import dev.fabricbench.bench.results.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the libfabric provider that Intel MPI or Open MPI chose, and Intel MPI's rank tables. */
final class LibfabricLog {
    private static final Pattern PROVIDER =
            Pattern.compile("(?:MPI startup\\(\\): libfabric provider:|mtl:ofi:prov(?:ider)?:) (\\w+)");

    /** Open MPI from 4.1 names the domain where it named the provider. */
    private static final Pattern DEVICE_AS_PROVIDER = Pattern.compile("mtl:ofi:provider: ((?:rdmap|efa_)\\w+)-rdm");

    private static final String STARTUP = "MPI startup():";

    private LibfabricLog() {}

    static LibraryLog read(ToolOutput output) {
        List<String> devices = column(output, "Pin nic", -1);
        List<Transport> transports = new ArrayList<>();
        for (String line : output.without(line -> !line.contains("prov")).lines()) {
            Matcher efa = DEVICE_AS_PROVIDER.matcher(line);
            Matcher provider = PROVIDER.matcher(line);
            if (efa.find()) {
                transports.add(transport("efa", efa.group(1)));
            } else if (provider.find()) {
                String name = provider.group(1);
                // Providers that wrap UCX or have no device of their own print their name as the NIC.
                List<String> named =
                        devices.stream().filter(device -> !device.equals(name)).toList();
                named.forEach(device -> transports.add(transport(name, device)));
                if (named.isEmpty()) {
                    transports.add(transport(name, null));
                }
            }
        }
        return new LibraryLog(transports, column(output, "Node name", 2), GpuDirect.UNKNOWN);
    }

    /** One cell of each row of the start-up tables with the given heading; -1 is the last. */
    private static List<String> column(ToolOutput output, String heading, int place) {
        List<String> found = new ArrayList<>();
        boolean inTable = false;
        for (String line : output.lines()) {
            if (line.contains(STARTUP)) {
                List<String> cells = TableCells.of(line.substring(line.indexOf(STARTUP) + STARTUP.length()));
                if (cells.size() < 2 || !TableCells.isWholeNumber(cells.get(0))) {
                    inTable = line.contains(heading);
                } else if (inTable && place < cells.size()) {
                    found.add(cells.get(Math.floorMod(place, cells.size())));
                }
            }
        }
        return found.stream().distinct().toList();
    }

    static Transport transport(String provider, @Nullable String device) {
        Transport.Kind kind =
                switch (provider) {
                    case "tcp", "sockets", "net" -> Transport.Kind.TCP;
                    case "verbs", "efa", "cxi", "psm2", "opx" -> Transport.Kind.RDMA;
                    case "shm" -> Transport.Kind.LOCAL;
                    default -> Transport.Kind.UNKNOWN;
                };
        return new Transport("libfabric", provider, kind, device);
    }
}
