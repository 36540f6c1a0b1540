package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Launch;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.RailResults;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Each node of a sweep over time. Its size does not depend on how long the sweep ran, as columns are merged in twos. */
final class NodeTimeline {
    private static final int MOST_COLUMNS = 128;
    private static final int MOST_ROWS_IN_VIEW = 48;
    private static final int TIME_LABELS = 8;
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final List<String> hosts;
    private final List<RailResults> rails;
    private final Set<String> blamed;
    private final Map<String, Integer> rows = new HashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private int roundsPerColumn = 1;
    private int rounds;
    private int round;

    private record Column(Instant started, Map<Integer, Shade> shades) {}

    NodeTimeline(StepSection section, Set<String> blamed) {
        this.hosts = section.hostsBySwitch();
        this.rails = RailResults.judged(section.rails());
        this.blamed = blamed;
        hosts.forEach(host -> rows.put(host, rows.size()));
    }

    /** Takes the launches in the journal's order. A launch with a blamed partner says nothing of the other node. */
    void add(Launch launch) {
        if (columns.isEmpty() || launch.slot().round() != round) {
            nextRound(launch);
        }
        List<String> atFault =
                launch.slot().hosts().stream().filter(blamed::contains).toList();
        shadeOf(launch)
                .ifPresent(shade ->
                        (atFault.isEmpty() ? launch.slot().hosts() : atFault).forEach(host -> paint(host, shade)));
        launch.evidence().portEvents().forEach(event -> paint(event.host(), Shade.FLAP));
    }

    Element element() {
        String caption = "Each node over time";
        List<String> worstFirst = hosts.stream()
                .sorted(Comparator.comparing((String host) -> !blamed.contains(host))
                        .thenComparingLong(host -> -poorColumns(host)))
                .toList();
        boolean many = hosts.size() > MOST_ROWS_IN_VIEW;
        Element figure = HtmlBlocks.figure(caption + (many ? ", the worst " + MOST_ROWS_IN_VIEW : ""))
                .add(grid(many ? worstFirst.subList(0, MOST_ROWS_IN_VIEW) : hosts)
                        .elements(caption))
                .add(tag(
                                "p",
                                "A cell is the node's worst launch in " + Words.count(roundsPerColumn, "round")
                                        + ", on any rail, against what good pairs reach. Launches with a blamed partner are left out. Times are in UTC.")
                        .styled("quiet"));
        return many
                ? figure.add(HtmlBlocks.folded(
                        "All " + hosts.size() + " nodes",
                        tag("div").add(grid(hosts).elements(caption))))
                : figure;
    }

    private Optional<Shade> shadeOf(Launch launch) {
        if (!launch.succeeded()) {
            return Optional.of(Shade.FAILED).filter(failed -> launch.failed());
        }
        return rails.stream()
                .filter(rail -> rail.carries(launch.slot().key()))
                .findFirst()
                .flatMap(rail -> rail.valueIn(launch).map(rail::share))
                .map(Shade::of);
    }

    private void nextRound(Launch first) {
        round = first.slot().round();
        if (rounds == MOST_COLUMNS * roundsPerColumn) {
            for (int kept = 0; kept < MOST_COLUMNS / 2; kept++) {
                Map<Integer, Shade> shades = columns.get(kept).shades();
                columns.remove(kept + 1).shades().forEach((row, shade) -> shades.merge(row, shade, Shade::orWorse));
            }
            roundsPerColumn *= 2;
        }
        if (rounds++ % roundsPerColumn == 0) {
            columns.add(new Column(first.ending().started(), new HashMap<>()));
        }
    }

    private void paint(String host, Shade shade) {
        Optional.ofNullable(rows.get(host))
                .ifPresent(row -> columns.get(columns.size() - 1).shades().merge(row, shade, Shade::orWorse));
    }

    private long poorColumns(String host) {
        Integer row = rows.get(host);
        return columns.stream()
                .filter(column -> column.shades().getOrDefault(row, Shade.FINE) != Shade.FINE)
                .count();
    }

    private CellGrid grid(List<String> shown) {
        int stride = Math.max(1, columns.size() / TIME_LABELS);
        List<String> times = IntStream.range(0, columns.size())
                .mapToObj(column ->
                        column % stride == 0 ? CLOCK.format(columns.get(column).started()) : "")
                .toList();
        CellGrid grid = CellGrid.strips(shown, times, blamed);
        for (int row = 0; row < shown.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                Shade shade = columns.get(column).shades().get(rows.get(shown.get(row)));
                if (shade != null) {
                    grid.put(row, column, shade);
                }
            }
        }
        return grid;
    }

    /** Whether there is any course to show. */
    boolean spansRounds() {
        return rounds > 2;
    }
}
