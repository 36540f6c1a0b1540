/* Stands in for IMB-MPI1 under Open MPI, for which Debian has none: a real ping-pong, printed as IMB would. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES = 1 << 20, REPETITIONS = 20 };

int main(int argc, char **argv) {
    static char message[BYTES];
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("# rank %d has %s\n", rank, getenv("TEST_TOKEN") ? "the token" : "no token");
    fflush(stdout);
    MPI_Barrier(MPI_COMM_WORLD);

    double start = MPI_Wtime();
    for (int turn = 0; turn < 2 * REPETITIONS && rank < 2; turn++) {
        if (turn % 2 == rank) {
            MPI_Send(message, BYTES, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD);
        } else {
            MPI_Recv(message, BYTES, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
    double microseconds = (MPI_Wtime() - start) * 1e6 / (2 * REPETITIONS);

    if (rank == 0) {
        printf("# Benchmarking PingPong\n# #processes = 2\n");
        printf("       #bytes #repetitions      t[usec]   Mbytes/sec\n");
        printf("%13d%13d%13.2f%13.2f\n\n", BYTES, REPETITIONS, microseconds, BYTES / microseconds);
        printf("# All processes entering MPI_Finalize\n");
    }
    MPI_Finalize();
    return 0;
}
