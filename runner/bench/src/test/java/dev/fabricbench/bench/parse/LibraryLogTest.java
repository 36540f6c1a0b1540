package dev.fabricbench.bench.parse;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.results.GpuDirect;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lines follow NCCL's and UCX's format strings. */
class LibraryLogTest {
    private static final String LOADED = """
            alder:1:2 [0] NCCL INFO NET/Socket : Using [0]eth0:192.0.2.11<0>
            alder:1:2 [0] NCCL INFO Using network Socket
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Init COMPLETE                                        |                                          | Socket/eth0 TCP
            Ring 00 : 0[0] -> 1[1] via P2P/IPC                   |                                          | P2P LOCAL
            Channel 00 : 0[a0] -> 1[b0] via direct shared memory |                                          | SHM LOCAL
            Channel 00 : 0[0] -> 1[1] via SHM/direct/direct      |                                          | SHM LOCAL
            Channel 00/0 : 0[0] -> 1[1] via P2P/CUMEM/read       | birch:1:2 [0] NCCL INFO Init START       | Socket/eth0 TCP
            Channel 00/0 : 0[0] -> 1[1] via P2P/CUMEM            | NCCL INFO rank 0 nRanks 16 nNodes 2 local | Socket/eth0 TCP
            comm 0x1 rank 0 nRanks 8 nNodes 1 localRanks 8       |                                          | intra-node LOCAL
            comm 0x1 rank 0 nRanks 8 nNodes 1 localRank 0 MNNVL 1 |                                         | P2P/MNNVL NVLINK
            Channel 00/0 : 3[3] -> 4[0] via P2P/MNNVL            | birch:1:2 [0] NCCL INFO Init START       | P2P/MNNVL NVLINK
            Channel 00/0 : 3[3] -> 4[0] via P2P/MNNVL            | NCCL INFO 7[3] -> 8[0] via NET/Socket/0  | Socket/eth0 TCP, P2P/MNNVL NVLINK
            """)
    void ncclsNetworkCountsOnlyIfRanksNeededIt(String line, @Nullable String other, String routes) {
        LibraryLog log = LibraryLog.read(
                LOADED + "alder:1:2 [0] NCCL INFO " + line + "\n" + requireNonNullElse(other, "") + "\n");

        assertThat(routes(log)).isEqualTo(routes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            rendezvous pipeline cuda_copy, fenced write to remote, frag cuda, cuda_copy, frag cuda; srd/rdmap0s6:1  ; AVAILABLE
            rendezvous cuda_copy, fenced write to remote, frag host, cuda_copy, frag host         ; srd/rdmap0s6:1  ; STAGED
            rendezvous cuda_copy, fenced write to remote, frag cuda, cuda_copy, frag host         ; srd/rdmap0s6:1  ; STAGED
            rendezvous cuda_copy, fenced write to remote, cuda_copy                               ; rc_mlx5/mlx5_0:1; STAGED
            rendezvous cuda_copy, write to remote, frag cuda                                      ; tcp/eth0        ; STAGED
            rendezvous zero-copy read from remote                                                 ; rc_mlx5/mlx5_0:1; AVAILABLE
            """)
    void ucxsFragmentsOnTheGpuAreNoHostStaging(String protocol, String route, GpuDirect expected) {
        LibraryLog log = LibraryLog.read("""
                [1.5] [alder:7:0] | worker inter-node cfg#1 | tagged message by ucp_tag_send* from cuda-managed/GPU0 |
                [1.5] [alder:7:0] |    0..8184 | eager copy-in copy-out | %2$s |
                [1.5] [alder:7:0] |  8185..inf | %1$s | %2$s |
                """.formatted(protocol, route));

        assertThat(log.gpuDirect()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"intra-node, cuda_ipc/cuda LOCAL", "inter-node, cuda_ipc/cuda NVLINK"})
    void cudaIpcBetweenNodesIsNvlink(String scope, String routes) {
        assertThat(routes(LibraryLog.read("UCX INFO worker " + scope + " cfg#1 tag(cuda_ipc/cuda)\n")))
                .isEqualTo(routes);
    }

    /** The line is of Open MPI 4.1. */
    @Test
    void namesOpenMpisOwnTcp() {
        assertThat(routes(LibraryLog.read(
                        "[alder:7] btl: tcp: attempting to connect() to [[7,1],1] address 192.0.2.12 on port 1024\n")))
                .isEqualTo("tcp TCP");
    }

    private static String routes(LibraryLog log) {
        return log.transports().stream()
                .map(route -> route + " " + route.kind())
                .collect(joining(", "));
    }
}
