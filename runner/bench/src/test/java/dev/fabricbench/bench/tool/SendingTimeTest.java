package dev.fabricbench.bench.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.launcher.Workload;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.connection.ShellWords;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendingTimeTest {
    /** The link carries 1 GB/s. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ucx_perftest | -t tag_bw -s 1000000 -n 2500 | PT2.5S
            ucx_perftest | -t tag_bw -s 1000,2000       | PT3S
            perftest     | -q 4 -s 1000000 -n 500       | PT2S
            perftest     | -q 4 -s 1000000 -D 7         | PT7S
            perftest     | -q 4 -a                      |
            iperf3       | --time=4                     | PT4S
            iperf3       | -n 1G                        |
            imb          | pingpong                     |
            """)
    void followsFromTheArguments(String tool, String arguments, @Nullable Duration expected) {
        Workload workload = new Workload(ShellWords.split(arguments), Workload.Library.NONE, false);

        assertThat(Tools.named(tool).sendingTime(workload, Optional.of(1e9))).isEqualTo(Optional.ofNullable(expected));
    }
}
