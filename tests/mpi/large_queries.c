/* Counts, sizes and positions past INT_MAX that need no large transfer. */
#include "large.h"

static void counts_in_a_status(void) {
  MPI_Datatype triple;
  OK(MPI_Type_contiguous(3, MPI_INT, &triple));
  OK(MPI_Type_commit(&triple));
  for (int round = 0; round < 100; round++) {
    MPI_Count ints = random_below(round % 2 ? 100 : 16 * PAST_INT), got;
    MPI_Status status = {0};
    OK(MPI_Status_set_elements_c(&status, MPI_INT, ints));
    OK(MPI_Get_count_c(&status, MPI_INT, &got));
    CHECK_EQ(got, ints);
    OK(MPI_Get_elements_c(&status, triple, &got));
    CHECK_EQ(got, ints);
    OK(MPI_Get_count_c(&status, triple, &got));
    CHECK_EQ(got, ints % 3 ? MPI_UNDEFINED : ints / 3);
  }
  OK(MPI_Type_free(&triple));
}

static void packed_sizes(void) {
  const MPI_Count counts[] = {0, 5, INT_MAX / 2, INT_MAX, PAST_INT, 7 * PAST_INT + 3};
  for (int i = 0; i < LENGTH(counts); i++) {
    MPI_Count size;
    OK(MPI_Pack_size_c(counts[i], MPI_DOUBLE, MPI_COMM_WORLD, &size));
    CHECK_EQ(size, 8 * counts[i]);
    OK(MPI_Pack_external_size_c("external32", counts[i], MPI_INT, &size));
    CHECK_EQ(size, 4 * counts[i]);
  }
}

static void packing_far_into_a_buffer(void) {
  const MPI_Count capacity = 4 * PAST_INT + 5;
  unsigned char *buffer = sparse_memory(capacity);
  for (int round = 0; round < 20; round++) {
    const MPI_Count first = round == 0 ? INT_MAX - 5 : random_below(capacity - 16);
    int sent[2] = {round, 0x01020304}, got[4] = {0};
    MPI_Count position = first;
    OK(MPI_Pack_c(sent, 2, MPI_INT, buffer, capacity, &position, MPI_COMM_WORLD));
    OK(MPI_Pack_external_c("external32", sent, 2, MPI_INT, buffer, capacity, &position));
    CHECK_EQ(position, first + 16);
    CHECK(memcmp(buffer + first + 12, "\1\2\3\4", 4) == 0);
    position = first;
    OK(MPI_Unpack_c(buffer, capacity, &position, got, 2, MPI_INT, MPI_COMM_WORLD));
    OK(MPI_Unpack_external_c("external32", buffer, capacity, &position, got + 2, 2, MPI_INT));
    CHECK_EQ(position, first + 16);
    CHECK_INTS(got, round, 0x01020304, round, 0x01020304);
  }
  if (!vendor_has("MPI_Pack_c")) {
    MPI_Count position = capacity - 3;
    FAILS(MPI_Pack_c(&rank, 1, MPI_INT, buffer, capacity, &position, MPI_COMM_WORLD),
          MPI_ERR_TRUNCATE);
    CHECK_EQ(position, capacity - 3);
  }
  release_memory(buffer, capacity);
}

static void extent_in_a_file(void) {
  MPI_File file;
  MPI_Datatype type;
  MPI_Count extent;
  OK(MPI_File_open(MPI_COMM_WORLD, "extent",
                   MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                   &file));
  OK(MPI_Type_create_resized_c(MPI_INT, 0, 3 * PAST_INT, &type));
  OK(MPI_Type_commit(&type));
  OK(MPI_File_get_type_extent_c(file, type, &extent));
  CHECK_EQ(extent, 3 * PAST_INT);
  OK(MPI_Type_free(&type));
  OK(MPI_File_close(&file));
}

static const unsigned char *next_in, *next_out;

/* Touches no element: it checks that the pieces follow each other. */
static void follow(void *in, void *out, MPI_Count *length, MPI_Datatype *type) {
  CHECK(in == next_in && out == next_out && *type == MPI_SHORT);
  next_in += *length * (MPI_Count)sizeof(short);
  next_out += *length * (MPI_Count)sizeof(short);
}

static void operator_sees_every_element_once(MPI_Count count) {
  const MPI_Count size = count * (MPI_Count)sizeof(short);
  unsigned char *in = sparse_memory(size), *out = sparse_memory(size);
  MPI_Op op;
  next_in = in, next_out = out;
  OK(MPI_Op_create_c(follow, 1, &op));
  OK(MPI_Reduce_local_c(in, out, count, MPI_SHORT, op));
  CHECK_EQ(next_in - in, size);
  OK(MPI_Op_free(&op));
  release_memory(in, size);
  release_memory(out, size);
}

/* Truncated to an int, this count would be a harmless 1. */
static void negative_counts_are_refused(void) {
  const MPI_Count count = 1 - 2 * PAST_INT;
  int in = 1, out[2] = {0};
  MPI_Request request;
  if (vendor_has("MPI_Iallreduce_c")) return;
  FAILS(MPI_Allreduce_c(&in, out, count, MPI_INT, MPI_SUM, MPI_COMM_WORLD), MPI_ERR_COUNT);
  FAILS(MPI_Iallreduce_c(&in, out, count, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request),
        MPI_ERR_COUNT);
  CHECK_INTS(out, 0, 0);
}

int main(void) {
  start();
  counts_in_a_status();
  packed_sizes();
  packing_far_into_a_buffer();
  extent_in_a_file();
  operator_sees_every_element_once(7);
  operator_sees_every_element_once(2 * PAST_INT + 7);
  negative_counts_are_refused();
  return finish();
}
