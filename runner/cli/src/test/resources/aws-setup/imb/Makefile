IMB-MPI1: main.c
	$(CC) -o $@ $<
