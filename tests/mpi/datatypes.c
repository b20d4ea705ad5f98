/* Every datatype constructor: the data it selects, and what MPI_Type_get_contents gives back. */
#include "check.h"
#include "guarded.h"

static struct {
  int integers[16], selected[16];
  MPI_Aint addresses[4];
  MPI_Datatype types[4];
} got;

/* Decodes TYPE, applies it to {0, 1, 2, ...} and frees it. */
static void examine(MPI_Datatype type, int want_combiner, int want_ints) {
  int integers, addresses, types, combiner, size, source[32];
  memset(&got, 0xAA, sizeof got);
  OK(MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner));
  CHECK_EQ(combiner, want_combiner);
  OK(MPI_Type_get_contents(type, integers, addresses, types, got.integers, got.addresses,
                           got.types));
  CHECK(got.types[0] == MPI_INT);
  OK(MPI_Type_size(type, &size));
  CHECK_EQ(size, want_ints * sizeof(int));
  OK(MPI_Type_commit(&type));
  for (int i = 0; i < LENGTH(source); i++) source[i] = i;
  OK(MPI_Sendrecv(source, 1, type, peer, 0, got.selected, want_ints, MPI_INT, peer, 0,
                  MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  OK(MPI_Type_free(&type));
  CHECK(type == MPI_DATATYPE_NULL);
}

static void regular(void) {
  MPI_Datatype type;
  OK(MPI_Type_dup(MPI_INT, &type));
  examine(type, MPI_COMBINER_DUP, 1);
  OK(MPI_Type_contiguous(3, MPI_INT, &type));
  examine(type, MPI_COMBINER_CONTIGUOUS, 3);
  CHECK_INTS(got.selected, 0, 1, 2);
  OK(MPI_Type_vector(2, 2, 5, MPI_INT, &type));
  examine(type, MPI_COMBINER_VECTOR, 4);
  CHECK_INTS(got.selected, 0, 1, 5, 6);
  CHECK_INTS(got.integers, 2, 2, 5);
  OK(MPI_Type_create_hvector(2, 1, 12, MPI_INT, &type));
  examine(type, MPI_COMBINER_HVECTOR, 2);
  CHECK_INTS(got.selected, 0, 3);
  CHECK_EQ(got.addresses[0], 12);
  OK(MPI_Type_create_resized(MPI_INT, -4, 24, &type));
  examine(type, MPI_COMBINER_RESIZED, 1);
  CHECK(got.addresses[0] == -4 && got.addresses[1] == 24);
}

static void irregular(void) {
  const int *lengths = READ_ONLY(int, 2, 1), *offsets = READ_ONLY(int, 4, 1);
  const MPI_Aint *bytes = READ_ONLY(MPI_Aint, 16, 4);
  MPI_Datatype type;
  OK(MPI_Type_indexed(2, lengths, offsets, MPI_INT, &type));
  examine(type, MPI_COMBINER_INDEXED, 3);
  CHECK_INTS(got.selected, 4, 5, 1);
  OK(MPI_Type_create_hindexed(2, lengths, bytes, MPI_INT, &type));
  examine(type, MPI_COMBINER_HINDEXED, 3);
  CHECK_INTS(got.selected, 4, 5, 1);
  OK(MPI_Type_create_indexed_block(2, 1, offsets, MPI_INT, &type));
  examine(type, MPI_COMBINER_INDEXED_BLOCK, 2);
  CHECK_INTS(got.selected, 4, 1);
  OK(MPI_Type_create_hindexed_block(2, 1, bytes, MPI_INT, &type));
  examine(type, MPI_COMBINER_HINDEXED_BLOCK, 2);
  CHECK_INTS(got.selected, 4, 1);
  OK(MPI_Type_create_struct(2, lengths, bytes, READ_ONLY(MPI_Datatype, MPI_INT, MPI_INT), &type));
  examine(type, MPI_COMBINER_STRUCT, 3);
  CHECK_INTS(got.selected, 4, 5, 1);
  CHECK(got.types[1] == MPI_INT);
}

static void subarrays(void) {
  const int sizes[] = {3, 4}, parts[] = {2, 1}, starts[] = {1, 2};
  MPI_Datatype type;
  OK(MPI_Type_create_subarray(2, sizes, parts, starts, MPI_ORDER_C, MPI_INT, &type));
  examine(type, MPI_COMBINER_SUBARRAY, 2);
  CHECK_INTS(got.selected, 6, 10);
  CHECK_INTS(got.integers, 2, 3, 4, 2, 1, 1, 2, MPI_ORDER_C);
  OK(MPI_Type_create_subarray(2, sizes, parts, starts, MPI_ORDER_FORTRAN, MPI_INT, &type));
  examine(type, MPI_COMBINER_SUBARRAY, 2);
  CHECK_INTS(got.selected, 7, 8);
  CHECK_EQ(got.integers[7], MPI_ORDER_FORTRAN);
}

static void distributed_arrays(void) {
  const int *ways =
      READ_ONLY(int, MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE);
  const int *blocks = READ_ONLY(int, MPI_DISTRIBUTE_DFLT_DARG, 2, MPI_DISTRIBUTE_DFLT_DARG);
  MPI_Datatype type;
  OK(MPI_Type_create_darray(4, 3, 3, (int[]){2, 6, 2}, ways, blocks, (int[]){2, 2, 1}, MPI_ORDER_C,
                            MPI_INT, &type));
  examine(type, MPI_COMBINER_DARRAY, 4);
  CHECK_INTS(got.selected, 16, 17, 18, 19);
  CHECK_INTS(got.integers, 4, 3, 3, 2, 6, 2, ways[0], ways[1], ways[2], blocks[0], 2, blocks[2], 2,
             2, 1, MPI_ORDER_C);
}

/* Longer than any array that a wrapper keeps on its stack, and with a derived member. */
static void long_struct(void) {
  enum { MEMBERS = 3000 };
  static int lengths[MEMBERS], integers[MEMBERS + 1];
  static MPI_Aint bytes[MEMBERS];
  static MPI_Datatype members[MEMBERS], decoded[MEMBERS];
  MPI_Datatype type;
  int size;
  for (int i = 0; i < MEMBERS; i++) {
    lengths[i] = 1;
    bytes[i] = 16L * i;
    members[i] = i % 2 ? MPI_DOUBLE : MPI_CHAR;
  }
  OK(MPI_Type_contiguous(3, MPI_SHORT, &members[0]));
  OK(MPI_Type_create_struct(MEMBERS, lengths, bytes, members, &type));
  OK(MPI_Type_free(&members[0]));
  OK(MPI_Type_get_contents(type, MEMBERS + 1, MEMBERS, MEMBERS, integers, bytes, decoded));
  CHECK(memcmp(members + 1, decoded + 1, sizeof members - sizeof(MPI_Datatype)) == 0);
  OK(MPI_Type_size(decoded[0], &size));
  CHECK_EQ(size, 3 * sizeof(short));
  OK(MPI_Type_free(&decoded[0]));
  OK(MPI_Type_free(&type));
}

static void extents(void) {
  MPI_Datatype type;
  MPI_Aint bound, extent;
  MPI_Count big_bound, big_extent;
  OK(MPI_Type_create_resized(MPI_INT, -4, 24, &type));
  OK(MPI_Type_get_extent(type, &bound, &extent));
  OK(MPI_Type_get_extent_x(type, &big_bound, &big_extent));
  CHECK(bound == -4 && extent == 24 && big_bound == -4 && big_extent == 24);
  OK(MPI_Type_get_true_extent(type, &bound, &extent));
  OK(MPI_Type_get_true_extent_x(type, &big_bound, &big_extent));
  CHECK(bound == 0 && extent == 4 && big_bound == 0 && big_extent == 4);
  OK(MPI_Type_size_x(type, &big_extent));
  CHECK_EQ(big_extent, 4);
  OK(MPI_Type_free(&type));
}

static void absolute_addresses(void) {
  int data[2] = {rank, 10 + rank};
  MPI_Aint first, second;
  MPI_Datatype type;
  OK(MPI_Get_address(&data[0], &first));
  OK(MPI_Get_address(&data[1], &second));
  CHECK_EQ(MPI_Aint_diff(first, second), -4);
  CHECK_EQ(MPI_Aint_add(first, 4), second);
  OK(MPI_Type_create_hindexed_block(1, 1, &second, MPI_INT, &type));
  OK(MPI_Type_commit(&type));
  OK(MPI_Bcast(MPI_BOTTOM, 1, type, 1, MPI_COMM_WORLD));
  CHECK_INTS(data, rank, 11);
  OK(MPI_Type_free(&type));
}

static void packing(void) {
  const int data[] = {0x01020304, 5};
  int unpacked[2] = {0}, room, position = 0;
  char packed[64];
  OK(MPI_Pack_size(2, MPI_INT, MPI_COMM_WORLD, &room));
  OK(MPI_Pack(data, 2, MPI_INT, packed, sizeof packed, &position, MPI_COMM_WORLD));
  CHECK(position >= 8 && position <= room);
  OK(MPI_Unpack(packed, position, &(int){0}, unpacked, 2, MPI_INT, MPI_COMM_WORLD));
  CHECK_INTS(unpacked, data[0], data[1]);

  MPI_Aint external_room, external_position = 0;
  OK(MPI_Pack_external_size("external32", 1, MPI_INT, &external_room));
  OK(MPI_Pack_external("external32", data, 1, MPI_INT, packed, sizeof packed, &external_position));
  CHECK(external_room == 4 && external_position == 4 && memcmp(packed, "\1\2\3\4", 4) == 0);
  OK(MPI_Unpack_external("external32", packed, 4, &(MPI_Aint){0}, &unpacked[1], 1, MPI_INT));
  CHECK_EQ(unpacked[1], data[0]);
}

int main(void) {
  start();
  regular();
  irregular();
  subarrays();
  distributed_arrays();
  long_struct();
  extents();
  absolute_addresses();
  packing();
  return finish();
}
