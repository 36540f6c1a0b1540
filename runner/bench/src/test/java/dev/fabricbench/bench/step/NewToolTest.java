package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.launcher.ClientServer;
import dev.fabricbench.bench.launcher.Launcher;
import dev.fabricbench.bench.launcher.Placement;
import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.locate.Program;
import dev.fabricbench.bench.parse.LibraryLog;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.TableCells;
import dev.fabricbench.bench.parse.ToolOutput;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Figure;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.results.Level;
import dev.fabricbench.bench.results.Metric;
import dev.fabricbench.bench.results.Sample;
import dev.fabricbench.bench.tool.LinkFactors;
import dev.fabricbench.bench.tool.SavedOutput;
import dev.fabricbench.bench.tool.Tool;
import dev.fabricbench.bench.tool.ToolArguments;
import dev.fabricbench.bench.tool.ToolDefaults;
import dev.fabricbench.bench.tool.Toolbox;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A tool that exists only here. It is one entry of a list, and nothing else names it. */
class NewToolTest extends PlannedSteps {
    private static final Toolbox TOOLS = new Toolbox(
            Stream.concat(Tools.ALL.tools().stream(), Stream.of(new Volley())).toList());

    private static final String OUTPUT = "Volley starts\nswapped at 250 MB/s\nVolley ends\n";

    @Test
    void isFoundInItsOwnFoldersAndLaunched() {
        onBoth(node -> node.program("opt/court/volley_both_directions", ""));

        assertThat(commands(TOOLS.named("volley"), "--hard", "tcp", 1).lines())
                .containsExactly(
                        "b$ /opt/court/volley_both_directions --hard --serve",
                        "a$ /opt/court/volley_both_directions --hard b");
    }

    @Test
    void isRecognisedAndReadBehindAPrefixAndTwice() {
        SavedOutput saved = SavedOutput.of(TOOLS, OUTPUT.repeat(2).replaceAll("(?m)^", "alder: "));

        assertThat(saved.tool().map(Tool::name)).contains("volley");
        assertThat(saved.parsed().runs()).hasSize(2);
        assertThat(saved.parsed().samples()).extracting(Sample::value).containsExactly(250e6, 250e6);
    }

    @Test
    void itsFiguresCarryItsLinkFactorAndLevel() {
        Tool volley = TOOLS.named("volley");
        List<Sample> samples = volley.reader().read(OUTPUT, ParseHints.NONE).samples();

        assertThat(LinkFactors.rated(volley, samples, 2, 2)).singleElement().satisfies(sample -> {
            assertThat(sample.linkFactor()).isEqualTo(2);
            assertThat(sample.level()).isEqualTo(Level.SHUFFLE);
        });
    }

    @Test
    void itsProcessesAndFailuresAreKnown() {
        assertThat(TOOLS.hasProcess("volley_both_dir")).isTrue();
        assertThat(TOOLS.hasProcess("volley")).isFalse();
        assertThat(Tools.ALL.hasProcess("volley_both_dir")).isFalse();
        assertThat(TOOLS.failures().in("sh: 1: volley_both_directions: not found\n"))
                .extracting(Finding::code)
                .containsExactly("program-missing");
    }

    private static final class Volley implements Tool, OutputParser {
        private static final String PROGRAM = "volley_both_directions";

        @Override
        public String name() {
            return "volley";
        }

        @Override
        public Program program(ToolArguments arguments) {
            return new Program(PROGRAM, "volley_path", false, "install it").alsoIn("/opt/cou*");
        }

        @Override
        public List<String> processNames() {
            return List.of(PROGRAM);
        }

        @Override
        public OutputParser parser() {
            return this;
        }

        @Override
        public List<Pattern> headings() {
            return List.of(Pattern.compile("Volley starts"));
        }

        @Override
        public ParsedOutput parse(ToolOutput output, ParseHints hints) {
            Figure figure = new Figure("swap", 2, null, Metric.BANDWIDTH, null);
            List<Sample> samples = output.find(Pattern.compile("^swapped at (\\d+) MB/s"))
                    .map(match -> TableCells.sample(figure, match.group(1), "MB/s", Sample.Role.PRIMARY))
                    .toList();
            return new ParsedOutput(output.contains("Volley ends"), samples, LibraryLog.SILENT, List.of());
        }

        @Override
        public OptionalDouble linkFactor(Figure figure, int hosts, int ranks) {
            return OptionalDouble.of(2);
        }

        @Override
        public Level level(Figure figure) {
            return Level.SHUFFLE;
        }

        @Override
        public ToolDefaults defaults() {
            return ToolDefaults.quick(ToolDefaults.Ranks.ONE_PAIR);
        }

        @Override
        public Workload workload(ToolArguments arguments, Placement placement) {
            return new Workload(arguments.words(), Workload.Library.NONE, false);
        }

        @Override
        public Launcher launcher(Workload workload, Placement placement) {
            return new ClientServer(
                    4000, List.of("--serve"), List.of(placement.hosts().get(1)));
        }

        @Override
        public Payload payload(Workload workload, Placement placement, List<Sample> samples) {
            return new Payload.Unknown();
        }
    }
}
