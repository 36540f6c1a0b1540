package dev.fabricbench.bench.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.tool.catalog.Tools;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the cases of samples/made/failures.txt: logs in which a signature fires, and near ones in which none may. */
class FailureCasesTest {
    record Case(String expected, String log) {
        @Override
        public String toString() {
            return expected + ": " + log.lines().findFirst().orElse("");
        }
    }

    static Stream<Case> cases() {
        return Stream.of(Samples.read("made/failures.txt").split("(?m)^== "))
                .skip(1)
                .map(text -> text.split("\n", 2))
                .map(parts -> new Case(parts[0], parts[1]));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void oneFaultGivesOneFinding(Case sample) {
        assertThat(describe(sample.log())).isEqualTo(sample.expected());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aLogCollectorsPrefixChangesNothing(Case sample) {
        assertThat(describe(sample.log().replaceAll("(?m)^", "[pod/train-0/main] 2026-02-03T04:05:06.7Z ")))
                .isEqualTo(sample.expected());
    }

    @Test
    void findsAFaultAndItsHostsBehindThousandsOfLinesThatDifferInTheirNumbers() {
        String steps = IntStream.range(0, 5000)
                .mapToObj(step -> "step " + step + " took 0x" + Integer.toHexString(step) + " ms\n")
                .collect(joining());
        String faults = IntStream.range(0, 1024)
                .mapToObj(node -> "node" + node + ":1:2 [0] NCCL WARN NET/IB : Got async event : port error\n")
                .collect(joining());

        assertThat(ToolOutput.of(steps).withoutRepeats().lines()).hasSizeLessThan(2000);
        assertThat(Tools.ALL.failures().in(steps + faults))
                .singleElement()
                .satisfies(finding -> assertThat(finding.hosts()).hasSize(1024));
    }

    @Test
    void everyExplainedCodeExists() {
        List<String> codes =
                FailureSignatures.common().stream().map(Signature::code).toList();

        assertThat(FailureSignatures.common())
                .allSatisfy(signature -> assertThat(codes)
                        .containsAll(Stream.concat(Stream.of(signature.code()), signature.explains().stream())
                                .toList()));
    }

    @Test
    void aServersCauseOutranksItsClientsSymptom() {
        FailureSignatures failures = Tools.named("perftest").reader().failures();
        List<Finding> client = failures.in("Failed status 11: wr_id 0 syndrom 0x89\n");
        List<Finding> server = failures.in("Failed status 4: wr_id 0 syndrom 0x51\n");

        assertThat(FindingRanker.rank(
                        Stream.concat(client.stream(), server.stream()).toList()))
                .isEqualTo(server);
    }

    private static String describe(String log) {
        List<Finding> findings = Tools.ALL.failures().in(log);
        return findings.isEmpty()
                ? "-"
                : findings.stream()
                        .map(finding -> finding.code()
                                + (finding.isError() ? "!" : "")
                                + (finding.hosts().isEmpty() ? "" : " on " + String.join(",", finding.hosts())))
                        .collect(joining(" "));
    }
}
