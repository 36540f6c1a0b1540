package dev.fabricbench.bench.report.content;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.matrix.Combination;
import dev.fabricbench.bench.matrix.Matrix;
import dev.fabricbench.bench.results.Measurement;
import dev.fabricbench.bench.results.Proof;
import dev.fabricbench.bench.results.Words;
import dev.fabricbench.bench.results.statistics.Shift;
import dev.fabricbench.bench.tool.Placeholders;
import dev.fabricbench.remote.connection.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Words a ranking.
 *
 * @param contradicted the step's entries that took another path
 * @param options the step's
 */
record RankingText(Ranking ranking, List<Measurement> contradicted, Map<String, String> options) {
    MatrixPanel panel() {
        Measurement best = ranking.best();
        boolean overNodes = best.parameters().containsKey(Combination.NODES);
        return new MatrixPanel(
                "Ranking by " + MatrixPanel.figure(ranking.entries()) + " on " + best.path()
                        + (overNodes ? ", " + Words.count(best.hosts().size(), "node") : ""),
                new Table(
                                List.of(
                                        Table.Column.number("Rank"),
                                        Table.Column.text("Settings"),
                                        Table.Column.number("Median"),
                                        Table.Column.number("95% interval"),
                                        Table.Column.number("Of best"),
                                        Table.Column.text("Standing"),
                                        Table.Column.text("Note")),
                                IntStream.range(0, ranking.entries().size())
                                        .mapToObj(this::row)
                                        .toList())
                        .withoutEmptyColumns(),
                Stream.concat(Stream.of(conclusion()), leftOut().stream()).toList(),
                lines(ranking.winner().map(RankingText::settings).orElseGet(ranking::decided)),
                List.of());
    }

    private Table.Row row(int place) {
        Measurement entry = ranking.entries().get(place);
        double share = entry.metric().speedup(entry.median(), ranking.best().median());
        String standing = place == 0
                ? (ranking.winner().isPresent() ? "winner" : "best median")
                : (ranking.isBehind(entry) ? "behind" : "not shown to differ");
        return Table.Row.of(
                "",
                Integer.toString(place + 1),
                settings(entry).toString(),
                ResultTables.value(entry),
                MatrixPanel.interval(entry),
                Double.isFinite(share) ? Words.percent(share) : "",
                standing,
                Stream.of(
                                entry.proofToJudgeBy() == Proof.PROVEN ? "" : "path not proven",
                                entry.failed() > 0 ? entry.failed() + " failed" : "",
                                entry.suspect() ? "suspect" : "")
                        .filter(note -> !note.isEmpty())
                        .collect(joining(", ")));
    }

    private String conclusion() {
        Measurement best = ranking.best();
        if (ranking.winner().isPresent()) {
            Measurement second = ranking.entries().get(1);
            return "Winner: " + settings(best) + ", "
                    + Words.times(best.metric().speedup(best.median(), second.median())) + " as good as the next ("
                    + Words.span(ranking.lead(second).orElseThrow())
                    + " at 95% confidence over all the step's comparisons).";
        }
        Optional<String> flaw = ranking.flaw();
        if (flaw.isPresent()) {
            return "No winner: the first has the best median, but " + flaw.get() + ".";
        }
        List<Measurement> level = ranking.level();
        boolean tooFew = Stream.concat(Stream.of(best), level.stream())
                .anyMatch(entry -> entry.launches().size() < Shift.FEWEST);
        return "No winner: "
                + (tooFew
                        ? "a comparison needs " + Shift.FEWEST + " launches of each combination."
                        : "the first is not shown to be ahead of " + Words.count(level.size(), "other")
                                + ". More launches, or fewer combinations, can show a smaller difference.")
                + (ranking.decided().values().isEmpty()
                        ? ""
                        : " Every combination without " + ranking.decided() + " is behind.");
    }

    private List<String> leftOut() {
        Measurement best = ranking.best();
        List<String> strayed = contradicted.stream()
                .filter(entry -> entry.benchmark().equals(best.benchmark())
                        && entry.path().equals(best.path())
                        && entry.hosts().equals(best.hosts()))
                .map(entry -> settings(entry).toString())
                .toList();
        long missing = Matrix.combinationsForEachCountOfNodes(options)
                - ranking.entries().size()
                - strayed.size();
        List<String> notes = new ArrayList<>();
        if (!strayed.isEmpty()) {
            notes.add("Not ranked, because the traffic took another path: " + Words.names(strayed, "; ") + ".");
        }
        if (missing > 0) {
            notes.add("Not ranked, for want of a figure: " + Words.count(missing, "combination") + ".");
        }
        return notes;
    }

    /** Beside variables, the step's own options are comments, so that a shell takes the whole. */
    private List<String> lines(Combination settings) {
        List<String> variables = settings.values().entrySet().stream()
                .filter(entry -> Combination.isVariable(entry.getKey()))
                .map(entry -> entry.getValue().equals(Combination.DEFAULT)
                        ? "# " + entry.getKey() + " stays at its default"
                        : "export " + entry.getKey() + "=" + ShellWords.quote(entry.getValue()))
                .toList();
        List<String> ofStep = new ArrayList<>();
        settings.ranksPerNode().ifPresent(count -> ofStep.add(Combination.RANKS_PER_NODE + ": " + count));
        Placeholders values = new Placeholders(settings.values());
        for (String option : List.of("args", "server_args")) {
            List<String> words = ShellWords.split(options.getOrDefault(option, ""));
            if (!values.fill(words).equals(words)) {
                ofStep.add(option + ": " + scalar(ShellWords.join(values.fill(words))));
            }
        }
        Optional.ofNullable(options.get("chdir"))
                .filter(folder -> !values.fill(folder).equals(folder))
                .ifPresent(folder -> ofStep.add("chdir: " + scalar(values.fill(folder))));
        return Stream.concat(variables.stream(), ofStep.stream().map(line -> variables.isEmpty() ? line : "# " + line))
                .toList();
    }

    /** As YAML reads it back. */
    private static String scalar(String text) {
        return text.matches("[\\w/.-][\\w/.,=+ -]*") ? text : "'" + text.replace("'", "''") + "'";
    }

    private static Combination settings(Measurement entry) {
        return new Combination(entry.parameters()).without(Combination.NODES);
    }
}
