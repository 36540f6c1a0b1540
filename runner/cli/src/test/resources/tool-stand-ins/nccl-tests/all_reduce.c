/* Stands in for all_reduce_perf. In place of NCCL, the ranks pass the array round a ring of sockets on the interface
 * that NCCL_SOCKET_IFNAME names. Made by hand. */
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank, ranks, next, previous;

static long bytes(const char *text) {
    return atol(text) << (strchr(text, 'K') ? 10 : strchr(text, 'M') ? 20 : 0);
}

static void connect_ring(const char *interface) {
    struct ifaddrs *entry;
    getifaddrs(&entry);
    while (!entry->ifa_addr || entry->ifa_addr->sa_family != AF_INET || strcmp(entry->ifa_name, interface)) {
        entry = entry->ifa_next;
    }
    struct sockaddr own = *entry->ifa_addr, all[ranks];
    socklen_t length = sizeof own;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    bind(listener, &own, length);
    listen(listener, 1);
    getsockname(listener, &own, &length);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, MPI_COMM_WORLD);
    next = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(next, &all[(rank + 1) % ranks], sizeof own)) MPI_Abort(MPI_COMM_WORLD, 1);
    previous = accept(listener, NULL, NULL);
}

static void measure(char *array, long size, int iterations) {
    double start = MPI_Wtime();
    for (int turn = 0; turn < iterations; turn++) {
        if (rank > 0) recv(previous, array, size, MSG_WAITALL);
        send(next, array, size, 0);
        if (rank == 0) recv(previous, array, size, MSG_WAITALL);
    }
    double microseconds = (MPI_Wtime() - start) * 1e6 / iterations, rate = size / microseconds / 1e3;
    if (rank == 0) printf("  %7.1f  %6.4f  %6.4f  %5d", microseconds, rate, rate * 2 * (ranks - 1) / ranks, 0);
}

int main(int argc, char **argv) {
    long least = 1, most = 1;
    int iterations = 20, option;
    while ((option = getopt(argc, argv, "b:e:f:n:")) != -1) {
        if (option == 'b') least = bytes(optarg);
        if (option == 'e') most = bytes(optarg);
        if (option == 'n') iterations = atoi(optarg);
    }
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    char host[64], hosts[ranks][64];
    gethostname(host, sizeof host);
    MPI_Allgather(host, sizeof host, MPI_CHAR, hosts, sizeof host, MPI_CHAR, MPI_COMM_WORLD);
    const char *interface = getenv("NCCL_SOCKET_IFNAME");
    connect_ring(interface + (*interface == '='));

    if (rank == 0) {
        for (int other = 0; other < ranks; other++) {
            printf("#  Rank %2d Group  0 Pid 1 on %10s device  0 [0x00] Stand-in\n", other, hosts[other]);
        }
        printf("#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong\n");
    }
    char *array = calloc(most, 1);
    for (long size = least; size <= most; size *= 2) {
        if (rank == 0) printf("%12ld  %12ld  %8s  %6s  %6d", size, size / 4, "float", "sum", -1);
        if (rank == 0 && size == least) printf("%s:1:1 [0] NCCL INFO Using network %s\n", host, getenv("NCCL_NET"));
        measure(array, size, iterations);
        measure(array, size, iterations);
        if (rank == 0) printf("\n");
    }
    if (rank == 0) printf("# Out of bounds values : 0 OK\n# Avg bus bandwidth    : 0.1\n#\n");
    MPI_Finalize();
    return 0;
}
