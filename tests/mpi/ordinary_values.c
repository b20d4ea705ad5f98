/* Every small integer, for each argument that also takes a sentinel, means itself. The digest of
 * all results is the same on a native MPI, which tests/foreign/ordinary-values.sh checks. */
#include "check.h"

#include <stdint.h>

enum { LOWEST = -70, HIGHEST = 700, PROCESSES = 2, MOST = 5 * HIGHEST };

static uint64_t digest;
static unsigned short seed[3] = {19, 19, 19};

static void note(long long value) { digest = digest * 1000003 + (uint64_t)value; }

static void block_size(int size) {
#ifdef MPI_ABI_VERSION
  if (size == MPI_DISTRIBUTE_DFLT_DARG) return; /* as the standard ABI has it */
#endif
  if (size == 19 && vendor_defect(is_standard_library(), "it cannot take a block size of 19"))
    return;
  static int all[MOST], mine[MOST];
  const int length = 2 * size + 1 + (int)(nrand48(seed) % (3L * size));
  int decoded[8], position = 0, owned = 0;
  MPI_Datatype type, old;
  for (int i = 0; i < length; i++) all[i] = i;
  OK(MPI_Type_create_darray(PROCESSES, rank, 1, &length, (int[]){MPI_DISTRIBUTE_CYCLIC}, &size,
                            (int[]){PROCESSES}, MPI_ORDER_C, MPI_INT, &type));
  OK(MPI_Type_commit(&type));
  OK(MPI_Pack(all, 1, type, mine, sizeof mine, &position, MPI_COMM_SELF));
  for (int i = 0; i < length; i++)
    if (i / size % PROCESSES == rank && !CHECK_EQ(mine[owned++], i)) break;
  CHECK_EQ(position, owned * sizeof(int));
  OK(MPI_Type_get_contents(type, LENGTH(decoded), 0, 1, decoded, &(MPI_Aint){0}, &old));
  CHECK_EQ(decoded[5], size);
  note(position), note(decoded[5]);
  OK(MPI_Type_free(&type));
}

static void tag(int value) {
  MPI_Status status;
  int got = 0;
  OK(MPI_Sendrecv(&value, 1, MPI_INT, 0, value, &got, 1, MPI_INT, 0,
                  nrand48(seed) % 2 ? value : MPI_ANY_TAG, MPI_COMM_SELF, &status));
  CHECK(status.MPI_TAG == value && got == value);
  note(status.MPI_TAG);
}

/* Rank 1 has the key 0, and the same color if that is valid. */
static void color_and_key(int value) {
  MPI_Comm part;
  int new_rank = -1;
  OK(MPI_Comm_split(MPI_COMM_WORLD, abs(value), rank ? 0 : value, &part));
  OK(MPI_Comm_rank(part, &new_rank));
  CHECK_EQ(new_rank, value > 0 ? peer : rank);
  note(new_rank);
  OK(MPI_Comm_free(&part));
}

static void displacement(MPI_File file, int value) {
  MPI_Offset offset = -1;
  OK(MPI_File_set_view(file, value, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL));
  OK(MPI_File_get_byte_offset(file, 0, &offset));
  CHECK_EQ(offset, value);
  note(offset);
}

static void weight(int value) {
  MPI_Comm graph;
  int neighbor = -1, in = -1, out = -1;
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_SELF, 1, (int[]){0}, &value, 1, (int[]){0}, &value,
                                    MPI_INFO_NULL, 0, &graph));
  OK(MPI_Dist_graph_neighbors(graph, 1, &neighbor, &in, 1, &neighbor, &out));
  CHECK(in == value && out == value);
  note(in);
  OK(MPI_Comm_free(&graph));
}

/* A shift gives a rank or MPI_PROC_NULL, which is an argument in turn. */
static void rank_from_shift(MPI_Comm line, int distance) {
  int source = -1, destination = -1, got = -1;
  OK(MPI_Cart_shift(line, 0, distance, &source, &destination));
  OK(MPI_Sendrecv(&rank, 1, MPI_INT, destination, 0, &got, 1, MPI_INT, source, 0, line,
                  MPI_STATUS_IGNORE));
  CHECK_EQ(got, rank - distance == 0 || rank - distance == 1 ? rank - distance : -1);
  note(got);
}

/* An attribute is a pointer, and may be any number. */
static void attribute(int keyval, intptr_t value) {
  void *got = NULL;
  int found = 0;
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, (void *)value));
  OK(MPI_Comm_get_attr(MPI_COMM_SELF, keyval, &got, &found));
  CHECK(found && got == (void *)value);
  note((intptr_t)got);
}

int main(void) {
  MPI_File file;
  MPI_Comm line;
  int keyval;
  start();
  OK(MPI_File_open(MPI_COMM_SELF, rank ? "one" : "zero",
                   MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                   &file));
  OK(MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){PROCESSES}, (int[]){0}, 0, &line));
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &keyval, NULL));
  for (int value = LOWEST; value <= HIGHEST && !failed_checks; value++) {
    color_and_key(value);
    rank_from_shift(line, value);
    attribute(keyval, value);
    if (value < 0) continue;
    tag(value);
    displacement(file, value);
    weight(value);
    if (value > 0) block_size(value);
  }
  OK(MPI_Comm_free_keyval(&keyval));
  OK(MPI_Comm_free(&line));
  OK(MPI_File_close(&file));
  printf("digest of rank %d: %016llx\n", rank, (unsigned long long)digest);
  return finish();
}
