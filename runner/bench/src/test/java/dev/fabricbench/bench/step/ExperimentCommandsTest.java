package dev.fabricbench.bench.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.bench.parse.ParseHints;
import dev.fabricbench.bench.proof.Payload;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.bench.tool.catalog.Tools;
import dev.fabricbench.remote.cancel.Cancellation;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the shuffle and PDS-H would run on two nodes with EFA, and what they make of their output. */
class ExperimentCommandsTest extends PlannedSteps {
    private static final String ENVIRONMENT = "home/miniforge3/envs/cudf-polars";
    private static final String BIN = "/" + ENVIRONMENT + "/bin/";

    @BeforeEach
    void installRapids() {
        install(ENVIRONMENT, OPEN_MPI, "bin/libcudf_streaming_bench_shuffle");
        onBoth(node -> node.withEfa("rdmap40s0").program(ENVIRONMENT + "/bin/ray", ""));
        b.withInterface("eth0", "10.0.0.5");
    }

    @Test
    void theShuffleMovesItsDataOverUcxAndUsesMpiOnlyToStart() {
        assertThat(commands("shuffle", "-p 20", "srd", 2))
                .startsWith("a$ efa-peermem.sh check /sys\nb$ efa-peermem.sh check /sys\n")
                .contains(BIN + "mpirun ", "--bind-to none", "UCX_NET_DEVICES=rdmap40s0:1,eth0", "OMPI_MCA_pml=ob1")
                .doesNotContain("UCX_TLS")
                .endsWith(" binder.sh " + BIN + "libcudf_streaming_bench_shuffle -p 20 -C ucxx");
        assertThat(commands("shuffle", "-C mpi", "srd", 2)).contains("OMPI_MCA_mtl=ofi");
    }

    @Test
    void rayStartsAtTheHeadAndStopsWithTheWorkers() {
        List<String> words = commands("pdsh", "1-3 --path=/data", "srd", 2)
                .lines()
                .map(line -> line.replaceAll("env( \\w+=\\S+)+ ", "").replace(BIN, ""))
                .toList();

        assertThat(words)
                .containsExactly(
                        "a$ efa-peermem.sh check /sys",
                        "b$ efa-peermem.sh check /sys",
                        "a$ ray.sh vacant",
                        "b$ ray.sh vacant",
                        "a$ token.sh leave",
                        "b$ token.sh leave",
                        "a$ token.sh take ray start --head --port=6379 --dashboard-host=127.0.0.1 --node-ip-address=10.0.0.4"
                                + " --num-gpus=2",
                        "b$ token.sh take ray start --address=10.0.0.4:6379 --node-ip-address=10.0.0.5 --num-gpus=2",
                        "a$ token.sh borrow driver.sh python -m cudf_polars.streaming.benchmarks.pdsh 1-3 --path /data --iterations 2"
                                + " --frontend ray --connect 10.0.0.4:6379",
                        "a$ ray.sh stop workers launch 30",
                        "b$ ray.sh stop workers launch 30",
                        "a$ ray.sh stop raylet launch 30",
                        "b$ ray.sh stop raylet launch 30",
                        "a$ ray.sh stop helpers launch 30",
                        "b$ ray.sh stop helpers launch 30");
    }

    @Test
    void credentialsAreFetchedOnlyForS3AndOnlyWhereAnEndpointIsKnown() {
        assertThat(commands("pdsh", "--path s3://bucket/pdsh", "tcp", 2)).doesNotContain("with-role.sh");

        onBoth(node -> node.withVariable("aws_metadata_endpoint", "http://127.0.0.1:1")
                .withVariable("target", "aws")
                .withVariable("region", "us-east-2"));

        assertThat(commands("pdsh", "--path /data", "tcp", 2)).doesNotContain("with-role.sh", "AWS_");
        assertThat(commands("pdsh", "--path s3://bucket/pdsh", "tcp", 2).lines())
                .filteredOn(line -> line.contains(BIN + "ray start") || line.contains("driver.sh"))
                .hasSize(3)
                .allSatisfy(line ->
                        assertThat(line).contains(" AWS_REGION=us-east-2 ", " with-role.sh http://127.0.0.1:1 "));
    }

    @Test
    void socketBuffersAreRaisedOnlyForTunedTcpAndOnlyOnNodesThatWeMayChange() {
        onBoth(node -> node.program("bin/sudo", "shift; exec \"$@\"")
                .program("bin/sort", "case $* in *mem_max*) echo 212992 ;; *) exec /usr/bin/sort \"$@\" ;; esac")
                .program("bin/sysctl", "case $1 in -n) echo 212992 ;; *) echo $2 >>" + node.root() + "/set ;; esac"));
        a.withVariable("fabricbench_managed", true);

        prepare("pdsh", "--path /data", "tcp", 2).clearForLaunch(new Cancellation());
        assertThat(a.root().resolve("set")).doesNotExist();

        prepare("pdsh", "--path /data", "tcp-tuned", 2).clearForLaunch(new Cancellation());
        assertThat(a.root().resolve("set")).hasContent("net.core.rmem_max=134217728\nnet.core.wmem_max=134217728");
        assertThat(b.root().resolve("set")).doesNotExist();
    }

    @Test
    void eachNodeMustSendTheShareOfItsRowsThatBelongsElsewhere() {
        LaunchSpec shuffle = spec("shuffle", "-w 3 -r 7 -n 1000 -p 20 -c 2");
        long sent = 10 * 2 * (4 * 1000 * 20 * 2) / 2;

        assertThat(shuffle.tool().payload(shuffle.workload(), shuffle.placement(), List.of()))
                .isEqualTo(Payload.sentByEach(List.of("a", "b"), sent * 9 / 10));
    }

    @Test
    void figuresOfFewerGpusOrIterationsThanAskedForDoNotCount() {
        String means = "means: 1 s | local throughput: 1 GiB/s | global throughput: 1 GiB/s | nranks: %d\n";
        String records = "{\"n_workers\": %d, \"records\": {\"9\": [{\"iteration\": 0, \"duration\": 1}]}}\n";

        assertThat(shortfalls("shuffle", "", means.formatted(4))).isEmpty();
        assertThat(shortfalls("shuffle", "", means.formatted(1))).containsExactly("The tool ran on 1 of 4 GPUs.");
        assertThat(shortfalls("pdsh", "--path /d --iterations 1", records.formatted(4)))
                .isEmpty();
        assertThat(shortfalls("pdsh", "--path /d --iterations 1", records.formatted(3)))
                .containsExactly("The tool ran on 3 of 4 GPUs.");
        assertThat(shortfalls("pdsh", "8,9 --path /d", records.formatted(4)))
                .containsExactly("The output lacks iterations of query 8, 9.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shuffle | -C nccl                       | -C takes ucxx or mpi
            shuffle | -n 1M                         | without a unit
            shuffle | -r 0                          | -r takes a positive
            shuffle | -n 268435456 -p 20 -o 2       | Raise -o
            pdsh    | 9                             | name the data set
            pdsh    | 9 --path s3://b/d --validate-against duckdb | reads only a local data set
            pdsh    | 23 --path /d                  | names no queries
            pdsh    | 5-3 --path /d                 | names no queries
            pdsh    | 9 --path /d --iterations=0    | --iterations takes a positive
            pdsh    | 9 --path /d --output=my.jsonl | remove --output
            """)
    void refusesArgumentsBeforeAnythingStarts(String tool, String arguments, String message) {
        assertThatThrownBy(() -> commands(tool, arguments, "tcp", 2)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            progress_mode         | spin      | progress_mode is one of thread-polling,
            ray_port              | ray       | ray_port must be a port number
            ray_args              | --a "b    | ray_args:
            aws_metadata_endpoint | localhost | must be a URL
            """)
    void refusesVariablesBeforeAnythingStarts(String variable, String value, String message) {
        onBoth(node -> node.withVariable(variable, value));

        assertThatThrownBy(() -> commands("pdsh", "--path s3://bucket/pdsh", "tcp", 2))
                .hasMessageContaining(message);
    }

    private LaunchSpec spec(String tool, String arguments) {
        return prepare(tool, arguments, "srd", 2).firstSpecs().get(0);
    }

    private List<String> shortfalls(String tool, String arguments, String output) {
        LaunchSpec launch = spec(tool, arguments);
        return launch
                .tool()
                .shortfalls(
                        launch.workload(),
                        launch.placement(),
                        Tools.named(tool).reader().read(output, ParseHints.NONE).samples())
                .stream()
                .map(Finding::message)
                .toList();
    }
}
