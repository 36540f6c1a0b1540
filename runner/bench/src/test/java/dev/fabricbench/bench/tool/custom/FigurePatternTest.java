package dev.fabricbench.bench.tool.custom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FigurePatternTest {
    private static final String ANY = "at (\\S+)";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "12|12",
                "12.5|12.5",
                ".5|0.5",
                "12.5.|12.5",
                "+3|3",
                "1.5e+03|1500",
                "2.0D-02|0.02",
                "1,234,567.5|1234567.5",
                "0|0"
            })
    void readsNumbersAsProgramsPrintThem(String printed, double value) {
        assertThat(read(ANY, "solved at " + printed + "\n")).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "inf", "-3", "1,5", "1\u00a0234", "0,125", "1e999", "0x10", "1.2.3", "12f"})
    void refusesWhatIsNoFigure(String printed) {
        assertThat(failure(() -> read(ANY, "solved at " + printed)).code()).isEqualTo("figure-unreadable");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "at ([0-9.]+)|at 1.5e+03",
                "at ([0-9.]+)|at 1,234",
                "at ([0-9.]+)|at 1\u202f234",
                "at ([0-9.]+)|at 1'234",
                "([0-9.]+) left|1\u00a0234 left",
                "at (\\d+)|at 12.5",
                "at.*(\\d+)|at 125",
                "(\\d+) left|1,234 left",
                "([0-9.]+) left|1e-5 left",
                "(\\d+) left|is -5 left"
            })
    void neverTakesAPartOfANumber(String pattern, String line) {
        assertThat(failure(() -> read(pattern, line)).message()).contains("only a part of a number");
    }

    @Test
    void takesAColumnOfCommaSeparatedValues() {
        assertThat(read("^\\d+,(\\d+),", "7,125,9\n")).isEqualTo(125);
        assertThat(read("^\\d+,(\\d+)", "7,125,9\n")).isEqualTo(125);
    }

    @ParameterizedTest
    @CsvSource({"first,4", "last,3", "min,1", "max,8", "sum,16", "mean,4", "median,3.5"})
    void severalMatchesFollowTheRule(String rule, double value) {
        FigurePattern figure = figure(Map.of("pattern", ANY, "take", rule));

        assertThat(figure.read("p", ProgramOutput.of("at 4\nat 1\n", List.of("at 8", "at 3")))
                        .value())
                .isEqualTo(value);
    }

    @Test
    void noMatchAndSeveralWithoutARuleShowTheOutput() {
        Finding none = failure(() -> read(ANY, "starting\ndiverged\n"));
        Finding several = failure(() -> read(ANY, "a at 1\nbetween\nb at 2"));

        assertThat(List.of(none.code(), several.code())).containsExactly("figure-missing", "figure-ambiguous");
        assertThat(none.lines()).containsExactly("starting", "diverged");
        assertThat(several.lines()).containsExactly("a at 1", "b at 2");
    }

    @Test
    void colourAndLineEndsChangeNothing() {
        Random random = new Random(16);
        for (int round = 0; round < 500; round++) {
            double value = random.nextInt(1_000_000) / 100.0;
            String end = List.of("\n", "\r\n", "\r", "\r\r\n").get(random.nextInt(4));
            String colour = random.nextBoolean() ? "\033[1;3" + random.nextInt(8) + "m" : "";
            String text = (random.nextBoolean() ? "\ufeff" : "") + ("progress" + end).repeat(random.nextInt(3))
                    + "rate=" + colour + value + colour + (random.nextBoolean() ? end : "");

            assertThat(read("^rate=(\\S+)$", text)).as(text).isEqualTo(value);
        }
    }

    @Test
    void aPatternThatRunsAwayIsStopped() {
        FigurePattern backtracking = figure(Map.of("pattern", "(?:a+){1,20}b(\\d)"));
        ProgramOutput output = ProgramOutput.of("a".repeat(200), List.of());

        assertThat(failure(() -> backtracking.read("p", output, Duration.ofMillis(50)))
                        .code())
                .isEqualTo("figure-pattern-slow");
        assertThat(failure(() -> read("(?:a|bc)*(\\d)", "abc".repeat(500_000))).code())
                .isEqualTo("figure-pattern-slow");
    }

    @Test
    void knownUnitsAreConvertedAndOthersKept() {
        ProgramOutput output = ProgramOutput.of("at 8", List.of());
        Sample bits = figure(Map.of("pattern", ANY, "metric", "bandwidth", "unit", "Gb/s"))
                .read("p", output);
        Sample time = figure(Map.of("pattern", ANY, "unit", "ms")).read("p", output);

        assertThat(bits.metric()).isEqualTo(Metric.BANDWIDTH);
        assertThat(bits.value()).isEqualTo(1e9);
        assertThat(time.value()).isEqualTo(0.008);
        assertThat(time.metric().higherIsBetter()).isFalse();
        assertThat(figure(Map.of("pattern", ANY)).read("p", output).unit().symbol())
                .isEqualTo("steps/s");
    }

    @Test
    void everyEntrysMistakeIsReported() {
        List<Object> entries = List.of(
                Map.of("metric", "a", "patern", "x"),
                Map.of("metric", "time", "pattern", ANY, "unit", "s"),
                Map.of("metric", "b", "pattern", "no group", "unit", "s"),
                Map.of("metric", "c", "pattern", "([0-9", "unit", "s"),
                Map.of("metric", "d", "pattern", ANY, "unit", "joules"),
                Map.of("metric", "e", "pattern", ANY, "unit", "s", "take", "best"),
                Map.of("metric", "f", "pattern", ANY, "unit", "s"),
                Map.of("metric", "f", "pattern", ANY, "unit", "s"),
                "text");

        assertThatThrownBy(() -> FigurePatterns.parse(entries))
                .hasMessageContainingAll(
                        "Did you mean 'pattern'",
                        "time is always there",
                        "exactly one group",
                        "not a regular expression",
                        "which way is better",
                        "take is 'best'",
                        "f is there already",
                        "entry 9: must be a mapping");
    }

    private static double read(String pattern, String text) {
        return figure(Map.of("pattern", pattern))
                .read("p", ProgramOutput.of(text, List.of()))
                .value();
    }

    private static FigurePattern figure(Map<String, String> keys) {
        Map<String, String> entry = new HashMap<>(Map.of("metric", "rate", "unit", "steps/s"));
        entry.putAll(keys);
        return FigurePatterns.parse(entry).get(0);
    }

    private static Finding failure(Runnable reading) {
        try {
            reading.run();
        } catch (UnreadableFigure e) {
            return e.finding();
        }
        throw new AssertionError("a figure was read");
    }
}
