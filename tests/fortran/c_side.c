/* The C half of the Fortran programs, and a profiling tool. */
#include <malloc.h>
#include <mpi.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

int counted_barriers(void);
int counted_reductions(void);
bool c_knows_handles(MPI_Fint comm, MPI_Fint datatype, MPI_Fint op);
bool c_knows_ignored(const MPI_F08_status *status, const MPI_F08_status *statuses);
bool c_knows_ignored_integers(const MPI_Fint *status, const MPI_Fint *statuses);
void c_waits(MPI_Fint *request, MPI_F08_status *status);
int c_keyval(void);
MPI_Aint c_reads_attribute(MPI_Fint comm, int keyval);
void *c_sets_attribute(MPI_Fint comm, int keyval);
size_t heap_in_use(void);
void *open_at_both_ends(size_t bytes);

static int barriers, reductions;

int MPI_Barrier(MPI_Comm comm) {
  barriers++;
  return PMPI_Barrier(comm);
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm) {
  reductions += sendbuf == MPI_IN_PLACE;
  return PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
}

int counted_barriers(void) { return barriers; }

int counted_reductions(void) { return reductions; }

bool c_knows_handles(MPI_Fint comm, MPI_Fint datatype, MPI_Fint op) {
  return MPI_Comm_f2c(comm) == MPI_COMM_WORLD && MPI_Type_c2f(MPI_REAL) == datatype &&
         MPI_Op_f2c(op) == MPI_SUM;
}

bool c_knows_ignored(const MPI_F08_status *status, const MPI_F08_status *statuses) {
  return status == MPI_F08_STATUS_IGNORE && statuses == MPI_F08_STATUSES_IGNORE;
}

bool c_knows_ignored_integers(const MPI_Fint *status, const MPI_Fint *statuses) {
  return status == MPI_F_STATUS_IGNORE && statuses == MPI_F_STATUSES_IGNORE;
}

void c_waits(MPI_Fint *request, MPI_F08_status *status) {
  MPI_Request handle = MPI_Request_f2c(*request);
  MPI_Status c_status;
  MPI_Wait(&handle, &c_status);
  *request = MPI_Request_c2f(handle);
  MPI_Status_c2f08(&c_status, status);
}

int c_keyval(void) {
  int keyval = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keyval, NULL);
  return keyval;
}

MPI_Aint c_reads_attribute(MPI_Fint comm, int keyval) {
  MPI_Aint *value = NULL;
  int found = 0;
  MPI_Comm_get_attr(MPI_Comm_f2c(comm), keyval, (void *)&value, &found);
  return found ? *value : -1;
}

void *c_sets_attribute(MPI_Fint comm, int keyval) {
  static MPI_Aint value = 42;
  MPI_Comm_set_attr(MPI_Comm_f2c(comm), keyval, &value);
  return &value;
}

size_t heap_in_use(void) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/* Only the first and the last page may be touched. */
void *open_at_both_ends(size_t bytes) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory + page, (bytes - 1) / page * page - page, PROT_NONE))
    return NULL;
  return memory;
}
