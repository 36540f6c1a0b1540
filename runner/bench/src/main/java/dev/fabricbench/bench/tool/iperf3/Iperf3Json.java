package dev.fabricbench.bench.tool.iperf3;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fabricbench.bench.parse.ParsedOutput;
import dev.fabricbench.bench.results.Scale;
import java.util.List;
import java.util.Optional;

/** Reads the document of {@code -J}, or the events of {@code --json-stream}. */
final class Iperf3Json {
    private static final String RATE = "bits_per_second";
    private static final String REVERSE = "_bidir_reverse";

    private Iperf3Json() {}

    /** Whether it begins a test. */
    static boolean opensRun(JsonNode json) {
        return !json.has("event") || json.path("event").asText().equals("start");
    }

    static ParsedOutput read(List<JsonNode> objects) {
        JsonNode result = objects.get(0).has("event") ? fromEvents(objects) : objects.get(0);
        Iperf3Run run = new Iperf3Run();
        for (JsonNode interval : result.path("intervals")) {
            JsonNode sum = interval.path("sum");
            rate(sum)
                    .ifPresent(rate -> run.addDetail(
                            rate, "until " + Scale.digits(sum.path("end").asDouble()) + " s"));
            period(sum).ifPresent(run.forward.periods::add);
            period(interval.path("sum" + REVERSE)).ifPresent(run.reverse.periods::add);
        }
        JsonNode end = result.path("end");
        // Before 3.13 a UDP test has only one sum, and it is the sender's.
        boolean oneSum = !end.has("sum_received");
        run.forward.sent = rate(end.path(oneSum ? "sum" : "sum_sent"));
        run.forward.received = rate(end.path("sum_received"));
        run.reverse.sent = rate(end.path("sum_sent" + REVERSE));
        run.reverse.received = rate(end.path("sum_received" + REVERSE));
        JsonNode retransmits = end.path("sum_sent").path("retransmits");
        if (retransmits.isIntegralNumber()) {
            run.addRetransmits(retransmits.asText());
        }
        JsonNode start = result.path("start");
        boolean udp = end.has("sum");
        boolean server =
                start.has("accepted_connection") || (!start.has("connecting_to") && !udp && run.lacksClientsCount());
        return run.toParsed(server, oneSum, result.has("error"));
    }

    private static JsonNode fromEvents(List<JsonNode> events) {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        ArrayNode intervals = JsonNodeFactory.instance.arrayNode();
        for (JsonNode event : events) {
            String name = event.path("event").asText();
            if (name.equals("interval")) {
                intervals.add(event.path("data"));
            } else {
                result.set(name, event.path("data"));
            }
        }
        return result.set("intervals", intervals);
    }

    private static Optional<Iperf3Run.Period> period(JsonNode sum) {
        return rate(sum)
                .map(rate -> new Iperf3Run.Period(
                        sum.path("start").asDouble(), sum.path("end").asDouble(), rate, List.of()));
    }

    private static Optional<Iperf3Run.Rate> rate(JsonNode sum) {
        return Optional.of(sum.path(RATE))
                .filter(rate -> rate.isNumber() && Double.isFinite(rate.doubleValue()))
                .map(rate -> new Iperf3Run.Rate(rate.asText(), RATE, 1 / 8.0));
    }
}
