package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.fabricbench.bench.report.content.RunContent;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.MeasurementKey;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.analysis.AdapterReach;
import dev.fabricbench.bench.results.analysis.RailResults;
import dev.fabricbench.bench.results.statistics.Medians;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One rail of a sweep as a picture, in which a slow node or switch is a dark row or column. */
record HeatMap(RunContent content, StepSection section, RailResults rail, Set<MeasurementKey> failed) {
    /** Beyond this a pair's cell is too small to see, and few pairs have met. */
    static final int MOST_HOSTS_BY_PAIR = 128;

    private static final int MOST_IN_A_ROW = 64;
    private static final int MOST_SWITCHES = 128;
    private static final int MOST_NAMED = 12;

    Stream<Element> elements() {
        if (section.hosts().size() <= MOST_HOSTS_BY_PAIR) {
            return Stream.of(pairs());
        }
        List<String> switches = section.hostsBySwitch().stream()
                .flatMap(host -> Stream.ofNullable(section.switches().get(host)))
                .distinct()
                .toList();
        return switches.size() < 2 || switches.size() > MOST_SWITCHES
                ? Stream.of(adapters())
                : Stream.of(adapters(), switches(switches));
    }

    private Element pairs() {
        List<String> hosts = section.hostsBySwitch();
        CellGrid grid = CellGrid.square(hosts, blamed());
        Map<String, Integer> places = places(hosts);
        Map<List<String>, Shade> shades =
                PairShades.of(rail, failed, content.run().complete());
        shades.forEach((pair, shade) -> {
            Integer row = places.get(pair.get(0));
            Integer column = places.get(pair.get(1));
            if (row != null && column != null) {
                grid.put(row, column, shade);
            }
        });
        String order = section.switches().isEmpty()
                ? ""
                : " Nodes are in the order of their switches: " + Words.names(switchRanges()) + ".";
        return figure(
                        "between pairs",
                        grid,
                        "Rows send to columns. A cell is its pair's worst launch, against the "
                                + rail.format(rail.good()) + " of good pairs. A blank one was not measured." + order)
                .add(intermittent());
    }

    /** A cell for each node's adapter, and a row for each switch. */
    private Element adapters() {
        List<List<String>> rows = rows();
        Map<String, AdapterReach> reach =
                AdapterReach.on(rail, content.standing().bad().keySet());
        Set<String> dead = failed.stream()
                .filter(rail::carries)
                .flatMap(key -> key.hosts().stream())
                .collect(toSet());
        Set<String> intermittent = namedOnRail("node-intermittent");
        Set<String> blamed = blamed();
        List<String> names = rows.stream().map(this::rowName).toList();
        CellGrid grid = CellGrid.strips(
                names,
                Collections.nCopies(rows.stream().mapToInt(List::size).max().orElse(0), ""),
                rows.stream()
                        .filter(row -> row.stream().anyMatch(blamed::contains))
                        .map(this::rowName)
                        .collect(toSet()));
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.get(row).size(); column++) {
                String host = rows.get(row).get(column);
                AdapterReach one = reach.get(host);
                if (intermittent.contains(host)) {
                    grid.put(row, column, Shade.MIXED);
                } else if (one != null || dead.contains(host)) {
                    grid.put(row, column, one == null ? Shade.FAILED : Shade.of(one.share()));
                }
            }
        }
        List<String> here =
                section.hostsBySwitch().stream().filter(blamed::contains).toList();
        return figure(
                        "by node",
                        grid,
                        "A cell is a node's median, as a sender or a receiver, against the " + rail.format(rail.good())
                                + " of good pairs. A row is "
                                + (section.switches().isEmpty() ? "named after its first node." : "a switch.")
                                + (here.isEmpty() ? "" : " At fault on this rail: " + Words.names(here) + "."))
                .add(intermittent());
    }

    private Element switches(List<String> switches) {
        Map<String, Integer> places = places(switches);
        Map<List<Integer>, List<Double>> values = new HashMap<>();
        Set<String> blamed = blamed();
        for (Measurement pair : rail.pairs()) {
            List<Integer> cell = pair.hosts().stream()
                    .map(section.switches()::get)
                    .flatMap(name -> Stream.ofNullable(places.get(name)))
                    .toList();
            if (cell.size() == 2 && pair.hosts().stream().noneMatch(blamed::contains)) {
                values.computeIfAbsent(cell, first -> new ArrayList<>()).addAll(pair.launches());
            }
        }
        CellGrid grid = CellGrid.square(switches, Set.of());
        values.forEach((cell, all) -> grid.put(cell.get(0), cell.get(1), Shade.of(rail.share(Medians.of(all)))));
        return figure(
                "between switches",
                grid,
                "Rows send to columns. A cell is the median of the pairs between two switches, without blamed nodes. A blank one was not measured.");
    }

    /** A node that is slow only at times has good cells too, which must not be read as its clearing. */
    private Stream<Element> intermittent() {
        Set<String> hosts = namedOnRail("node-intermittent");
        return section.hosts().stream()
                .filter(hosts::contains)
                .limit(MOST_NAMED)
                .map(host -> {
                    List<Double> values = Stream.concat(rail.pairs().stream(), rail.retests().stream())
                            .filter(pair -> pair.hosts().contains(host))
                            .flatMap(pair -> pair.launches().stream())
                            .toList();
                    long slow = values.stream()
                            .filter(value -> Shade.of(rail.share(value)).compareTo(Shade.LOW) >= 0)
                            .count();
                    return tag(
                                    "p",
                                    host + " is intermittent: " + slow + " of its "
                                            + Words.count(values.size(), "launch")
                                            + " with a result fell under 85%, so its good cells do not clear it.")
                            .styled("alarming");
                });
    }

    private Element figure(String subject, CellGrid grid, String explanation) {
        String caption = rail.label() + ": " + rail.figure() + " " + subject;
        return HtmlBlocks.figure(caption)
                .add(grid.elements(caption))
                .add(tag("p", explanation).styled("quiet"));
    }

    private Set<String> blamed() {
        return hostsOnRail(content.run().observations().stream().filter(Finding::blames));
    }

    private Set<String> namedOnRail(String code) {
        return hostsOnRail(content.run().observations().stream()
                .filter(finding -> finding.code().equals(code)));
    }

    private Set<String> hostsOnRail(Stream<Finding> findings) {
        return findings.filter(finding ->
                        finding.devices().isEmpty() || !Collections.disjoint(finding.devices(), rail.devices()))
                .flatMap(finding -> finding.hosts().stream())
                .collect(toSet());
    }

    private List<List<String>> rows() {
        List<List<String>> rows = new ArrayList<>();
        for (String host : section.hostsBySwitch()) {
            List<String> last = rows.isEmpty() ? List.of() : rows.get(rows.size() - 1);
            if (last.isEmpty()
                    || last.size() == MOST_IN_A_ROW
                    || !Objects.equals(
                            section.switches().get(last.get(0)),
                            section.switches().get(host))) {
                rows.add(new ArrayList<>());
            }
            rows.get(rows.size() - 1).add(host);
        }
        return rows;
    }

    private String rowName(List<String> row) {
        return section.switches().getOrDefault(row.get(0), row.get(0));
    }

    private List<String> switchRanges() {
        return rows().stream()
                .filter(row -> section.switches().containsKey(row.get(0)))
                .map(row -> rowName(row) + " from " + row.get(0))
                .toList();
    }

    private static Map<String, Integer> places(List<String> names) {
        return IntStream.range(0, names.size())
                .boxed()
                .collect(toMap(names::get, place -> place, (first, again) -> first));
    }
}
