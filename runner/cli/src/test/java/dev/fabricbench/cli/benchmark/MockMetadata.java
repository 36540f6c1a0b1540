package dev.fabricbench.cli.benchmark;

import dev.fabricbench.testing.TestLab;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;

/** A mock of EC2's metadata service and of S3 on each lab node's own loopback. Its secrets all begin with {@link #MARKER}. */
final class MockMetadata implements AutoCloseable {
    static final String MARKER = "MARKER-";
    static final int PORT = 8169;
    static final String VARIABLE = """
            {"aws_metadata_endpoint": "%s", "pdsh_environment": {"AWS_ENDPOINT_URL": "%1$s"}}""".formatted("http://127.0.0.1:" + PORT);

    private final TestLab lab;
    private final Map<String, String> processes = new LinkedHashMap<>();

    MockMetadata(TestLab lab, Instant expiry) {
        this.lab = lab;
        String start =
                """
                echo %s >expires; rm -f mock.log
                /usr/bin/python3 %s %s >mock.log 2>&1 &
                until grep -qs listening mock.log; do kill -0 $! || exit; sleep 0.1; done; echo $!
                """.formatted(expiry.truncatedTo(ChronoUnit.SECONDS), GpuLab.STAND_INS.resolve("metadata.py"), PORT);
        lab.nodes().forEach(node -> processes.put(node, lab.output(node, start)));
    }

    @Override
    public void close() {
        processes.forEach((node, process) -> lab.output(node, "kill " + process));
    }
}
