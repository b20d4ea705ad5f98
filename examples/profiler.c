/* A profiling tool: counts and times three MPI functions. Built once, it works on every vendor.
 *
 *   mpicc -shared -fPIC profiler.c -o libprofiler.so
 *   mpiexec -n 2 env LD_PRELOAD=./libprofiler.so ./jacobi
 *
 * Or link it in: mpicc jacobi.c profiler.c -o jacobi -lm. Its counters are not thread-safe.
 */
#include <mpi.h>
#include <stdio.h>

enum function { ISEND, WAITALL, ALLREDUCE, FUNCTIONS };

static const char *const names[FUNCTIONS] = {"MPI_Isend", "MPI_Waitall", "MPI_Allreduce"};
static long calls[FUNCTIONS];
static double seconds[FUNCTIONS];

static int record(enum function function, double start, int result) {
  calls[function]++;
  seconds[function] += PMPI_Wtime() - start;
  return result;
}

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
  double start = PMPI_Wtime();
  return record(ISEND, start, PMPI_Isend(buf, count, datatype, dest, tag, comm, request));
}

int MPI_Waitall(int count, MPI_Request array_of_requests[], MPI_Status *array_of_statuses) {
  double start = PMPI_Wtime();
  return record(WAITALL, start, PMPI_Waitall(count, array_of_requests, array_of_statuses));
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm) {
  double start = PMPI_Wtime();
  return record(ALLREDUCE, start, PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm));
}

int MPI_Finalize(void) {
  int rank;
  long all_calls[FUNCTIONS];
  double all_seconds[FUNCTIONS];
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  PMPI_Reduce(calls, all_calls, FUNCTIONS, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  PMPI_Reduce(seconds, all_seconds, FUNCTIONS, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    for (int i = 0; i < FUNCTIONS; i++)
      printf("%-13s %6ld calls %10.6f s\n", names[i], all_calls[i], all_seconds[i]);
  return PMPI_Finalize();
}
