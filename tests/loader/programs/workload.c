/* Work during which a vendor calls its own MPI functions: collective I/O through a file view.
 * Rank 0 prints "ok". */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

int workload(void);

int workload(void) {
  int rank = -1;
  int size = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  MPI_Datatype stripes = MPI_DATATYPE_NULL;
  MPI_Type_vector(3, 1, size, MPI_INT, &stripes);
  MPI_Type_commit(&stripes);
  MPI_File file = MPI_FILE_NULL;
  int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  int error = MPI_File_open(MPI_COMM_WORLD, "workload.data", mode, MPI_INFO_NULL, &file);
  assert(error == MPI_SUCCESS);
  MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL);
  MPI_File_set_view(file, rank * (MPI_Offset)sizeof(int), MPI_INT, stripes, "native",
                    MPI_INFO_NULL);
  int written[3] = {rank, rank + 10, rank + 20};
  int read[3] = {0};
  MPI_File_write_at_all(file, 0, written, 3, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_read_at_all(file, 0, read, 3, MPI_INT, MPI_STATUS_IGNORE);
  assert(read[0] == rank && read[1] == rank + 10 && read[2] == rank + 20);
  MPI_File_close(&file);
  MPI_Type_free(&stripes);

  /* A request passes between the two names of the interface. */
  int sum = 1;
  MPI_Request request = MPI_REQUEST_NULL;
  PMPI_Iallreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  assert(sum == size && request == MPI_REQUEST_NULL);
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  PMPI_Wait(&request, MPI_STATUS_IGNORE);
  assert(request == MPI_REQUEST_NULL);

  MPI_Finalize();
  return rank == 0 && (puts("ok") < 0 || fflush(stdout) != 0);
}

int main(void) { return workload(); }
