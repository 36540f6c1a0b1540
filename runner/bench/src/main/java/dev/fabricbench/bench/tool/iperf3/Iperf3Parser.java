package dev.fabricbench.bench.tool.iperf3;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.bench.parse.JsonText;
import dev.fabricbench.bench.parse.OutputParser;
import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.parse.ToolOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads iperf3's JSON, or else its text, from the client or from the server. */
final class Iperf3Parser implements OutputParser {
    private static final Pattern LISTENING = Pattern.compile("Server listening on \\d");
    private static final Pattern CONNECTED =
            Pattern.compile("(?:Connecting to host|Accepted connection from) \\S+, port");
    private static final Pattern DATAGRAMS_SENT = Pattern.compile("\\] Sent \\d+ datagrams");
    private static final Pattern IN_JSON =
            Pattern.compile("\\{\"event\":|\\{\\s*\"start\":|\"version\":\\s*\"iperf |\"sum_(?:sent|received)\":");
    private static final Pattern IN_TEXT =
            Pattern.compile("\\[ ID\\]|\\[ *(?:\\d+|SUM)\\](?:\\[[TR]X-[CS]\\])? +[\\d.]+-[\\d.]+ +sec ");
    private static final Pattern ROW = Pattern.compile(
            "\\[\\s*(?<stream>\\d+|SUM)\\](?:\\[(?<role>[TR]X-[CS])\\])?\\s+(?<period>(?<start>\\d+\\.\\d+)-(?<end>\\d+\\.\\d+))\\s+sec"
                    + "\\s+[\\d.]+ \\w?Bytes\\s+(?<rate>\\d{1,12}(?:\\.\\d+)?) (?<unit>(?<prefix>[KMGT]?)(?<of>bits|Bytes)/sec)"
                    + "(?:\\s+(?<retransmits>\\d{1,12})\\s)?.*?(?<side>sender|receiver)?");

    @Override
    public List<Pattern> headings() {
        return List.of(LISTENING, CONNECTED);
    }

    @Override
    public List<Pattern> landmarks() {
        return List.of(LISTENING, CONNECTED, IN_TEXT, IN_JSON);
    }

    /** A server that waits for its next client, or is stopped while it does, has not failed a test. */
    @Override
    public List<ToolOutput> runs(ToolOutput whole) {
        ToolOutput output = withoutServersCopy(whole);
        List<JsonText> objects = JsonText.in(output);
        List<ToolOutput> runs = output.splitAt(
                objects.isEmpty()
                        ? output.starts(headings())
                        : objects.stream()
                                .skip(1)
                                .filter(json -> json.isWhole()
                                        ? Iperf3Json.opensRun(json.value())
                                        : !output.all().get(json.line()).matches("\\{\"event\":\"[ie].*"))
                                .map(JsonText::line)
                                .toList());
        List<ToolOutput> tests = runs.stream().filter(run -> !isIdleServer(run)).toList();
        return tests.isEmpty() ? List.of(output) : tests;
    }

    @Override
    public ParsedOutput parse(ToolOutput output, ParseHints hints) {
        List<JsonNode> objects = JsonText.in(output).stream()
                .filter(JsonText::isWhole)
                .map(JsonText::value)
                .toList();
        return objects.isEmpty() ? fromText(output) : Iperf3Json.read(objects);
    }

    private static boolean isIdleServer(ToolOutput run) {
        return (run.find(LISTENING).findAny().isPresent() || run.contains("interrupt - the server has terminated"))
                && !run.contains("Accepted connection")
                && !run.contains("remote_host");
    }

    /** {@code --get-server-output} repeats the test as the server saw it. */
    private static ToolOutput withoutServersCopy(ToolOutput output) {
        List<String> own = new ArrayList<>();
        boolean copied = false;
        for (String line : output.lines()) {
            copied = line.equals("Server output:") || (copied && !line.equals("iperf Done."));
            if (!copied) {
                own.add(line);
            }
        }
        return new ToolOutput(own, copied ? "" : output.tail());
    }

    private static ParsedOutput fromText(ToolOutput output) {
        Iperf3Run run = new Iperf3Run();
        // Before 3.2, a UDP client has one closing row, which is the sender's and does not say so.
        boolean oneSum = output.find(DATAGRAMS_SENT).findAny().isPresent() && !output.contains("receiver");
        Map<Boolean, List<Matcher>> byDirection =
                output.linesAndTailIf(tail -> tail.matches(".*(?:receiver|sender)")).stream()
                        .map(line -> oneSum && line.endsWith("%)") ? line + " sender" : line)
                        .map(ROW::matcher)
                        .filter(Matcher::matches)
                        .collect(groupingBy(
                                row -> "RX-C".equals(row.group("role")) || "TX-S".equals(row.group("role"))));
        read(byDirection.getOrDefault(false, List.of()), run, run.forward);
        read(byDirection.getOrDefault(true, List.of()), run, run.reverse);
        boolean server = output.contains("Accepted connection from")
                || output.contains("X-S]")
                || (!output.contains("Connecting to host") && !output.contains("%)") && run.lacksClientsCount());
        return run.toParsed(server, oneSum, output.contains("iperf3: "));
    }

    /** With several streams, the rows marked SUM are the result. */
    private static void read(List<Matcher> rows, Iperf3Run run, Iperf3Run.Flow flow) {
        boolean summed =
                rows.stream().map(row -> row.group("stream")).distinct().count() > 1;
        for (Matcher row : rows) {
            String side = row.group("side");
            boolean total = !summed || row.group("stream").equals("SUM");
            Iperf3Run.Rate rate = rate(row);
            if (side == null || !total) {
                run.addDetail(
                        rate, "stream " + row.group("stream") + " " + requireNonNullElse(side, row.group("period")));
            }
            if (total && side == null) {
                flow.periods.add(new Iperf3Run.Period(
                        Double.parseDouble(row.group("start")),
                        Double.parseDouble(row.group("end")),
                        rate,
                        List.of(row.group())));
            } else if (total && "receiver".equals(side)) {
                flow.received = Optional.of(rate);
            } else if (total) {
                flow.sent = Optional.of(rate);
                Optional.ofNullable(row.group("retransmits"))
                        .filter(count -> flow.equals(run.forward))
                        .ifPresent(run::addRetransmits);
            }
        }
    }

    /** Its prefixes are decimal for bits and binary for bytes. */
    private static Iperf3Run.Rate rate(Matcher row) {
        int power = row.group("prefix").isEmpty() ? 0 : "KMGT".indexOf(row.group("prefix")) + 1;
        double size = row.group("of").equals("bits") ? Math.pow(1000, power) / 8 : Math.pow(1024, power);
        return new Iperf3Run.Rate(row.group("rate"), row.group("unit"), size);
    }
}
