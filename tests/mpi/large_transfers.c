/* Moves and reduces more than INT_MAX elements. */
#include "large_buffers.h"

static void check_count(const MPI_Status *status) {
  MPI_Count got;
  OK(MPI_Get_count_c(status, MPI_BYTE, &got));
  CHECK_EQ(got, count);
}

static void send_and_receive(void) {
  MPI_Request request;
  MPI_Status status;
  if (rank == 0) {
    OK(MPI_Send_c(in, count, MPI_BYTE, 1, 0, MPI_COMM_WORLD));
    return;
  }
  OK(MPI_Irecv_c(cleared_out(), count + 1, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request));
  OK(MPI_Wait(&request, &status));
  check_count(&status);
  CHECK_OUT(peer_bits);
}

static void allreduce(void) {
  OK(MPI_Allreduce_c(in, cleared_out(), count, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD));
  CHECK_OUT(BOTH);
}

static void packing(void) {
  MPI_Count position = 0;
  OK(MPI_Pack_c(in, count, MPI_BYTE, cleared_out(), count, &position, MPI_COMM_WORLD));
  CHECK_EQ(position, count);
  CHECK_OUT(my_bits);
}

/* The shares differ, and one of them ends within a piece. */
static void reduce_scatter(const void *input, MPI_Comm comm) {
  const MPI_Count shares[] = {count - (count / 21 | 1), count / 21 | 1}, first = rank * shares[0];
  unsigned char *result = input == MPI_IN_PLACE ? my_data_in_out() : cleared_out();
  OK(MPI_Reduce_scatter_c(input, result, shares, MPI_BYTE, MPI_BOR, comm));
  CHECK(holds(out, shares[rank], first, BOTH));
}

static void uneven_shares(void) { reduce_scatter(in, MPI_COMM_WORLD); }

static void uneven_shares_in_place(void) { reduce_scatter(MPI_IN_PLACE, MPI_COMM_WORLD); }

/* Each share fits an int, and their sum does not. */
static void even_shares(void) {
  const MPI_Count share = count / 2;
  OK(MPI_Reduce_scatter_block_c(in, cleared_out(), share, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD));
  CHECK(holds(out, share, rank * share, BOTH) && out[share] == UNWRITTEN);
}

static void reduce(void) {
  OK(MPI_Reduce_c(in, rank == 1 ? cleared_out() : NULL, count, MPI_BYTE, MPI_BOR, 1,
                  MPI_COMM_WORLD));
  if (rank == 1) CHECK_OUT(BOTH);
  OK(MPI_Reduce_c(rank == 0 ? MPI_IN_PLACE : in, my_data_in_out(), count, MPI_BYTE, MPI_BOR, 0,
                  MPI_COMM_WORLD));
  CHECK_OUT(rank == 0 ? BOTH : my_bits);
}

static void allreduce_in_place(void) {
  OK(MPI_Allreduce_c(MPI_IN_PLACE, my_data_in_out(), count, MPI_BYTE, MPI_BXOR, MPI_COMM_WORLD));
  CHECK_OUT(BOTH);
}

static void scans(void) {
  OK(MPI_Scan_c(in, cleared_out(), count, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD));
  CHECK_OUT(rank == 0 ? my_bits : BOTH);
  OK(MPI_Exscan_c(MPI_IN_PLACE, my_data_in_out(), count, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD));
  if (rank == 1) CHECK_OUT(peer_bits);
}

static void between_groups(void) {
  MPI_Comm inter;
  OK(MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 0, &inter));
  OK(MPI_Reduce_c(rank == 0 ? NULL : in, rank == 0 ? cleared_out() : NULL, count, MPI_BYTE, MPI_BOR,
                  rank == 0 ? MPI_ROOT : 0, inter));
  if (rank == 0) CHECK_OUT(peer_bits);
  if (!vendor_defect(is_mpich_4_0(), "a reduce-scatter between groups aborts past INT_MAX")) {
    OK(MPI_Reduce_scatter_block_c(in, cleared_out(), count, MPI_BYTE, MPI_BOR, inter));
    CHECK_OUT(peer_bits);
  }
  OK(MPI_Comm_free(&inter));
}

static void broadcast(void) {
  OK(MPI_Bcast_c(rank == 0 ? in : cleared_out(), count, MPI_BYTE, 0, MPI_COMM_WORLD));
  if (rank == 1) CHECK_OUT(peer_bits);
}

static void gather_and_scatter(void) {
  OK(MPI_Gather_c(rank == 0 ? MPI_IN_PLACE : in, count, MPI_BYTE, my_data_in_out(), count, MPI_BYTE,
                  0, MPI_COMM_WORLD));
  if (rank == 0) CHECK(holds(out, count, 0, my_bits) && holds(out + count, count, 0, peer_bits));
  OK(MPI_Scatter_c(out, count, MPI_BYTE, rank == 0 ? MPI_IN_PLACE : cleared_out(), count, MPI_BYTE,
                   0, MPI_COMM_WORLD));
  if (rank == 1) CHECK_OUT(my_bits);
}

static void allgather(void) {
  OK(MPI_Allgather_c(in, count, MPI_BYTE, cleared_out(), count, MPI_BYTE, MPI_COMM_WORLD));
  CHECK(holds(out + rank * count, count, 0, my_bits));
  CHECK(holds(out + peer * count, count, 0, peer_bits));
}

static void put_and_get(void) {
  MPI_Win win;
  OK(MPI_Win_create_c(cleared_out(), count, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win));
  OK(MPI_Win_fence(0, win));
  if (rank == 0) OK(MPI_Put_c(in, count, MPI_BYTE, 1, 0, count, MPI_BYTE, win));
  OK(MPI_Win_fence(0, win));
  if (rank == 0) OK(MPI_Get_c(out, count, MPI_BYTE, 1, 0, count, MPI_BYTE, win));
  OK(MPI_Win_fence(0, win));
  CHECK_OUT(rank == 0 ? my_bits : peer_bits);
  OK(MPI_Win_free(&win));
}

static MPI_File open_scratch_file(void) {
  MPI_File file;
  OK(MPI_File_open(MPI_COMM_SELF, "large",
                   MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                   &file));
  return file;
}

/* A large count that costs no time. */
static void empty_elements_in_file(void) {
  MPI_Datatype empty;
  if (rank != 0) return;
  MPI_File file = open_scratch_file();
  OK(MPI_Type_contiguous(0, MPI_BYTE, &empty));
  OK(MPI_Type_commit(&empty));
  OK(MPI_File_write_at_c(file, 0, in, count, empty, MPI_STATUS_IGNORE));
  OK(MPI_File_read_all_c(file, out, count, empty, MPI_STATUS_IGNORE));
  OK(MPI_Type_free(&empty));
  OK(MPI_File_close(&file));
}

static void write_and_read(void) {
  MPI_Status status;
  if (rank != 0) return;
  MPI_File file = open_scratch_file();
  OK(MPI_File_write_at_c(file, 3, in, count, MPI_BYTE, &status));
  check_count(&status);
  OK(MPI_File_read_at_c(file, 3, cleared_out(), count, MPI_BYTE, &status));
  check_count(&status);
  CHECK_OUT(my_bits);
  OK(MPI_File_close(&file));
}

/* The temporary datatype must last until the request completes. The file is all holes. */
static void nonblocking_read(void) {
  MPI_Request request;
  MPI_Status status;
  if (rank != 0 || !errors_return()) return; /* a request on a file ends the direct mode */
  MPI_File file = open_scratch_file();
  OK(MPI_File_set_size(file, count));
  OK(MPI_File_iread_at_all_c(file, 0, my_data_in_out(), count, MPI_BYTE, &request));
  OK(MPI_Wait(&request, &status));
  check_count(&status);
  CHECK_OUT(UNWRITTEN);
  OK(MPI_File_close(&file));
}

static void unpacking(void) {
  MPI_Count position = 0;
  OK(MPI_Unpack_external_c("external32", in, count, &position, cleared_out(), count, MPI_BYTE));
  CHECK_EQ(position, count);
  CHECK_OUT(my_bits);
}

static void packing_one_huge_element(void) {
  MPI_Datatype huge;
  MPI_Count position = 0;
  OK(MPI_Type_contiguous_c(count, MPI_BYTE, &huge));
  OK(MPI_Type_commit(&huge));
  OK(MPI_Pack_c(in, 1, huge, cleared_out(), count, &position, MPI_COMM_WORLD));
  CHECK_OUT(my_bits);
  position = 0;
  OK(MPI_Unpack_c(in, count, &position, cleared_out(), 1, huge, MPI_COMM_WORLD));
  CHECK_EQ(position, count);
  CHECK_OUT(my_bits);
  OK(MPI_Type_free(&huge));
}

/* A vendor's own large reductions are too slow for every run. */
static const struct operation operations[] = {
    OPERATION(send_and_receive, ALWAYS),
    OPERATION(allreduce, IF_PROVIDED),
    OPERATION(packing, IF_PROVIDED),
    OPERATION(uneven_shares, IF_PROVIDED),
    OPERATION(uneven_shares_in_place, ON_REQUEST),
    OPERATION(even_shares, ON_REQUEST),
    OPERATION(reduce, ON_REQUEST),
    OPERATION(allreduce_in_place, ON_REQUEST),
    OPERATION(scans, ON_REQUEST),
    OPERATION(between_groups, ON_REQUEST),
    OPERATION(broadcast, ON_REQUEST),
    OPERATION(gather_and_scatter, ON_REQUEST),
    OPERATION(allgather, ON_REQUEST),
    OPERATION(put_and_get, ALWAYS),
    OPERATION(empty_elements_in_file, ALWAYS),
    OPERATION(write_and_read, ON_REQUEST),
    OPERATION(nonblocking_read, ON_REQUEST),
    OPERATION(unpacking, ON_REQUEST),
    OPERATION(packing_one_huge_element, ON_REQUEST),
};

int main(void) { return run_operations(operations, LENGTH(operations)); }
