#include <mpi.h>
#include <stdio.h>

int main(void) {
    int major, minor;
    MPI_Get_version(&major, &minor);
    printf("built against MPI %d\n", major);
}
