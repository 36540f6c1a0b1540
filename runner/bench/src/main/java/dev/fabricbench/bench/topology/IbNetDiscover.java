package dev.fabricbench.bench.topology;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The cables between adapters and switches in the output of {@code ibnetdiscover}, with or without {@code -p}. */
final class IbNetDiscover implements Cabling {
    private static final String GUID = "(?:0x)?(\\p{XDigit}{1,16})";
    private static final String DESCRIPTION = "[^#]*+(?:#\\s*\"(.*)\")?.*";
    private static final Pattern RECORD =
            Pattern.compile("(Switch|Ca|Rt)\\s+\\d+\\s+\"[SHR]-" + GUID + "\"" + DESCRIPTION);
    private static final Pattern PORT =
            Pattern.compile("\\[\\d+](?:\\[ext \\d+])?\\s*\"([SHR])-" + GUID + "\"\\[(\\d{1,3})]" + DESCRIPTION);
    private static final Pattern ADAPTER_ROW = Pattern.compile("CA\\s+\\d+\\s+(\\d{1,3})\\s+" + GUID
            + "\\s+\\S+\\s+\\S+\\s+-\\s+SW\\s+\\d+\\s+\\d+\\s+" + GUID + "\\s+\\(\\s*'(.*?)'\\s+-\\s+'(.*)'\\s*\\)");

    private record Leaf(long guid, String description) {}

    /**
     * @param guid the adapter's, but with {@code -p} the port's
     * @param description by convention the host and the adapter, but often the adapter's model
     */
    private record Cable(long guid, int port, String description, Leaf leaf) {}

    private final Map<Long, List<Cable>> byGuid;
    private final Map<String, List<Cable>> byHost;
    private final Map<String, Long> switchesByDescription;

    private IbNetDiscover(List<Cable> cables) {
        byGuid = cables.stream().collect(groupingBy(Cable::guid));
        byHost = new HashMap<>(cables.stream()
                .collect(groupingBy(cable -> HostAliases.key(words(cable).get(0)))));
        HostAliases.addShortNames(byHost);
        switchesByDescription =
                cables.stream().map(Cable::leaf).distinct().collect(groupingBy(Leaf::description, counting()));
    }

    static boolean recognises(String line) {
        return RECORD.matcher(line).matches() || ADAPTER_ROW.matcher(line).matches();
    }

    /** Takes stripped lines. Those of no known form, such as warnings, say nothing of cables and are passed over. */
    static IbNetDiscover read(List<String> lines, String source) {
        List<Cable> cables = new ArrayList<>();
        Optional<Leaf> current = Optional.empty();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher record = RECORD.matcher(line);
            Matcher row = ADAPTER_ROW.matcher(line);
            if (record.matches()) {
                current = Optional.of(new Leaf(hex(record.group(2)), text(record, 3)))
                        .filter(leaf -> record.group(1).equals("Switch"));
            } else if (row.matches()) {
                Leaf leaf = new Leaf(hex(row.group(3)), text(row, 5));
                cables.add(new Cable(hex(row.group(2)), Integer.parseInt(row.group(1)), text(row, 4), leaf));
            } else if (line.matches("(Switch|Ca|Rt)\\s+\\d.*")) {
                throw damaged(new Location(source, index + 1));
            } else if (current.isPresent() && line.matches("\\[\\d+].*")) {
                cable(line, current.get(), new Location(source, index + 1)).ifPresent(cables::add);
            }
        }
        if (cables.isEmpty()) {
            throw ProblemException.invalid(
                    Location.of(source),
                    "no adapter is cabled to a switch here. Save the whole output of ibnetdiscover, run on a node.");
        }
        return new IbNetDiscover(cables);
    }

    @Override
    public List<String> leaves(HostAliases host) {
        return names(host.findIn(byHost).orElse(List.of()));
    }

    @Override
    public Optional<String> leaf(HostAliases host, String adapter, int port, List<Long> guids) {
        List<Cable> ofGuid = guids.stream()
                .flatMap(guid -> byGuid.getOrDefault(guid, List.of()).stream())
                .toList();
        List<Cable> ofAdapter = ofGuid.isEmpty()
                ? host.findIn(byHost).orElse(List.of()).stream()
                        .filter(cable -> words(cable).contains(adapter))
                        .toList()
                : ofGuid;
        List<String> leaves =
                names(ofAdapter.stream().filter(cable -> cable.port() == port).toList());
        return leaves.size() == 1 ? Optional.of(leaves.get(0)) : Optional.empty();
    }

    private static Optional<Cable> cable(String line, Leaf leaf, Location location) {
        Matcher port = PORT.matcher(line);
        if (!port.matches()) {
            throw damaged(location);
        }
        return Optional.of(new Cable(hex(port.group(2)), Integer.parseInt(port.group(3)), text(port, 4), leaf))
                .filter(cable -> port.group(1).equals("H"));
    }

    private static ProblemException damaged(Location location) {
        return ProblemException.invalid(
                location, "this line is cut off, or is not as ibnetdiscover prints it. Save its output again.");
    }

    private List<String> names(List<Cable> cables) {
        return cables.stream().map(Cable::leaf).map(this::name).distinct().toList();
    }

    /** Unmanaged switches all describe themselves by their model, so only the GUID tells them apart. */
    private String name(Leaf leaf) {
        return !leaf.description().isEmpty() && switchesByDescription.getOrDefault(leaf.description(), 0L) == 1
                ? leaf.description()
                : "%s 0x%016x".formatted(leaf.description(), leaf.guid()).strip();
    }

    private static List<String> words(Cable cable) {
        return List.of(cable.description().split("\\s+", -1));
    }

    private static String text(Matcher match, int group) {
        return Optional.ofNullable(match.group(group)).orElse("").strip();
    }

    private static long hex(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
