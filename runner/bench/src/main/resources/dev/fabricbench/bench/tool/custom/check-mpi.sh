#!/bin/sh
# Fails if a program is linked with the library of another MPI than mpirun's.
# Usage: check-mpi.sh PROGRAM OPEN_MPI|INTEL_MPI MPIRUN
# Open MPI's library has had the number 40 since its version 3. Intel MPI's has 12, as MPICH's has.
case $2 in
    OPEN_MPI) other='libmpi(ch)?\.so\.12' name='Intel MPI or MPICH' ;;
    *) other='libmpi(_mpifh)?\.so\.40' name='Open MPI' ;;
esac
if head -c 4000000 "$1" 2>/dev/null | grep -aqE "$other"; then
    echo "$1 was built for $name, and $3 is of another kind. Set mpi_home to the MPI that it was built with." >&2
    exit 1
fi
