build/all_reduce_perf: all_reduce.c
	test "$(MPI)" = 1
	test -e $(CUDA_HOME)/bin/nvcc
	mkdir -p build
	$(MPI_HOME)/bin/mpicc -o $@ $<
