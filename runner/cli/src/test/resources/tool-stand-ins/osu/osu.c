/* Stands in for osu_bw, osu_put_bw, osu_latency and osu_allreduce: real messages, printed as OSU would. Made by hand. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void pass(char *buffer, int size, int sender, int rank) {
    if (rank == sender) {
        MPI_Send(buffer, size, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD);
    } else {
        MPI_Recv(buffer, size, MPI_BYTE, sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static void put(char *buffer, int size, int messages, MPI_Win target) {
    MPI_Win_fence(0, target);
    for (int message = 0; message < messages; message++) MPI_Put(buffer, size, MPI_BYTE, 1, 0, size, MPI_BYTE, target);
    MPI_Win_fence(0, target);
}

int main(int argc, char **argv) {
    int least = 1, most = 1, iterations = 20, window = 64, rank, ranks, option;
    int bandwidth = strstr(argv[0], "_bw") != NULL, collective = strstr(argv[0], "osu_allreduce") != NULL;
    int one_sided = strstr(argv[0], "osu_put") != NULL;
    while ((option = getopt(argc, argv, "m:i:x:W:")) != -1) {
        if (option == 'm') sscanf(optarg, "%d:%d", &least, &most);
        if (option == 'i') iterations = atoi(optarg);
        if (option == 'W') window = atoi(optarg);
    }
    if (getenv("STAND_IN_LAST_SIZE")) most = atoi(getenv("STAND_IN_LAST_SIZE"));
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (!collective && ranks != 2) {
        fprintf(stderr, "This test requires exactly two processes\n");
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    if (rank == 0) {
        const char *title = bandwidth ? "Bandwidth" : collective ? "Allreduce Latency" : "Latency";
        printf("# OSU MPI%s %s Test v7.5\n", one_sided ? "_Put" : "", title);
        printf("# Size       %s\n", bandwidth ? "Bandwidth (MB/s)" : "Avg Latency(us)");
    }

    char *buffer = calloc(most, 1);
    MPI_Win target;
    if (one_sided) MPI_Win_create(buffer, most, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &target);
    for (int size = least; size <= most; size *= 2) {
        double start = MPI_Wtime();
        for (int turn = 0; turn < iterations; turn++) {
            if (collective) {
                MPI_Allreduce(MPI_IN_PLACE, buffer, size / sizeof(int), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
            } else if (one_sided) {
                put(buffer, size, rank == 0 ? window : 0, target);
            } else {
                for (int message = 0; message < (bandwidth ? window : 1); message++) pass(buffer, size, 0, rank);
                pass(buffer, bandwidth ? 1 : size, 1, rank);
            }
        }
        double microseconds = (MPI_Wtime() - start) * 1e6 / iterations;
        double figure = bandwidth ? size / microseconds * window : microseconds / (collective ? 1 : 2);
        if (rank == 0) printf("%-10d%20.2f\n", size, figure);
    }
    if (one_sided) MPI_Win_free(&target);
    MPI_Finalize();
    return 0;
}
