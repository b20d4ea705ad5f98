/* Jacobi iteration for the temperature of a square plate whose top edge is hot. Each rank holds a
 * band of rows, and before every step trades its outer rows with the ranks above and below.
 *
 *   mpicc jacobi.c -o jacobi -lm
 *   mpiexec -n 2 ./jacobi
 *
 * The result is the same on any number of ranks up to SIZE.
 */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { SIZE = 32, STEPS = 100 };

/* A band has rows 1 to `rows`, framed by a halo row or the plate's edge on every side. */
typedef double band[SIZE + 2][SIZE + 2];

/* At the plate's edge the neighbour is MPI_PROC_NULL, so the edge keeps its temperature. */
static void exchange_halos(band plate, int rows, int above, int below, MPI_Comm comm) {
  MPI_Request requests[4];
  MPI_Irecv(&plate[0][1], SIZE, MPI_DOUBLE, above, 0, comm, &requests[0]);
  MPI_Irecv(&plate[rows + 1][1], SIZE, MPI_DOUBLE, below, 0, comm, &requests[1]);
  MPI_Isend(&plate[1][1], SIZE, MPI_DOUBLE, above, 0, comm, &requests[2]);
  MPI_Isend(&plate[rows][1], SIZE, MPI_DOUBLE, below, 0, comm, &requests[3]);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

/* Returns the largest change of any point. */
static double relax(band old, band new, int rows) {
  double change = 0;
  for (int i = 1; i <= rows; i++)
    for (int j = 1; j <= SIZE; j++) {
      new[i][j] = (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]) / 4;
      change = fmax(change, fabs(new[i][j] - old[i][j]));
    }
  return change;
}

static double total(band plate, int rows) {
  double sum = 0;
  for (int i = 1; i <= rows; i++)
    for (int j = 1; j <= SIZE; j++) sum += plate[i][j];
  return sum;
}

int main(int argc, char **argv) {
  int rank, ranks, above, below;
  MPI_Comm column;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks > SIZE) {
    fprintf(stderr, "jacobi: the plate has %d rows; use at most that many ranks\n", SIZE);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Cart_create(MPI_COMM_WORLD, 1, &ranks, (int[]){0}, 0, &column);
  MPI_Comm_rank(column, &rank);
  MPI_Cart_shift(column, 0, 1, &above, &below);

  static band plates[2];
  int rows = SIZE / ranks + (rank < SIZE % ranks);
  if (above == MPI_PROC_NULL)
    for (int j = 1; j <= SIZE; j++) plates[0][0][j] = plates[1][0][j] = 100;

  double change = 0;
  for (int step = 0; step < STEPS; step++) {
    exchange_halos(plates[step % 2], rows, above, below, column);
    change = relax(plates[step % 2], plates[(step + 1) % 2], rows);
    MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, column);
  }

  double mine = total(plates[STEPS % 2], rows), sum = 0;
  MPI_Reduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, column);
  if (rank == 0)
    printf("After %d steps: mean temperature %.4f, last change %.4f\n", STEPS, sum / (SIZE * SIZE),
           change);

  MPI_Comm_free(&column);
  MPI_Finalize();
  return 0;
}
