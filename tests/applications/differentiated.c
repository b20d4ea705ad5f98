/* Two ranks exchange squares through MPI_ and PMPI_ calls, and Enzyme differentiates that. */
#include <mpi.h>
#include <stdio.h>

enum { COUNT = 3 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): Enzyme's name */
void __enzyme_autodiff(double (*function)(const double *, int), ...);

/* Rank r of the two computes (r + 1) * sum(x[i] * y[i]^2) + y[0]^3, where y is the other's x. */
static double energy(const double *x, int rank) {
  double squares[COUNT];
  double received[COUNT];
  for (int i = 0; i < COUNT; i++) squares[i] = x[i] * x[i];
  MPI_Request send = MPI_REQUEST_NULL;
  MPI_Request receive = MPI_REQUEST_NULL;
  MPI_Irecv(received, COUNT, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &receive);
  PMPI_Isend(squares, COUNT, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &send);
  PMPI_Wait(&receive, MPI_STATUS_IGNORE);
  MPI_Wait(&send, MPI_STATUS_IGNORE);

  double cube = x[0] * x[0] * x[0];
  double sum = 0;
  if (rank == 0) MPI_Send(&cube, 1, MPI_DOUBLE, 1, 1, MPI_COMM_WORLD);
  PMPI_Recv(&sum, 1, MPI_DOUBLE, 1 - rank, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 1) PMPI_Send(&cube, 1, MPI_DOUBLE, 0, 1, MPI_COMM_WORLD);
  for (int i = 0; i < COUNT; i++) sum += (rank + 1) * x[i] * received[i];
  return sum;
}

static double input(int rank, int i) { return 2 + i + 5 * rank; }

int main(void) {
  int rank = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double x[COUNT];
  double gradient[COUNT] = {0};
  for (int i = 0; i < COUNT; i++) x[i] = input(rank, i);
  __enzyme_autodiff(energy, x, gradient, rank);

  /* The gradient is that of both ranks' results together. Small integers are exact. */
  int wrong = 0;
  for (int i = 0; i < COUNT; i++) {
    double y = input(1 - rank, i);
    double expected = (rank + 1) * y * y + (2 - rank) * y * 2 * x[i] + (i ? 0 : 3 * x[0] * x[0]);
    if (gradient[i] != expected) wrong = printf("%d: %g, not %g\n", i, gradient[i], expected);
  }
  if (!wrong) printf("rank %d passed\n", rank);
  MPI_Finalize();
  return wrong != 0;
}
