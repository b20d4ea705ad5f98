/* Every way to write and read: each writes a fresh pair of integers and its twin reads it back. */
#include "check.h"

static MPI_File file;
static MPI_Status status;
static MPI_Request request;
static int sent[2], got[2];

enum way {
  PLAIN,
  ALL,
  AT,
  AT_ALL,
  IMMEDIATE,
  IMMEDIATE_ALL,
  IMMEDIATE_AT,
  IMMEDIATE_AT_ALL,
  SPLIT_ALL,
  SPLIT_AT_ALL,
  ORDERED,
  SPLIT_ORDERED,
  SHARED,
  IMMEDIATE_SHARED,
  WAYS
};

static bool await(int code) { return OK(code) && OK(MPI_Wait(&request, &status)); }

#define DEFINE_ACCESS(verb, data)                                                                  \
  static bool verb##_pair(enum way way, MPI_Offset at) {                                           \
    switch (way) {                                                                                 \
    case PLAIN: return OK(MPI_File_##verb(file, data, 2, MPI_INT, &status));                       \
    case ALL: return OK(MPI_File_##verb##_all(file, data, 2, MPI_INT, &status));                   \
    case AT: return OK(MPI_File_##verb##_at(file, at, data, 2, MPI_INT, &status));                 \
    case AT_ALL: return OK(MPI_File_##verb##_at_all(file, at, data, 2, MPI_INT, &status));         \
    case IMMEDIATE: return await(MPI_File_i##verb(file, data, 2, MPI_INT, &request));              \
    case IMMEDIATE_ALL: return await(MPI_File_i##verb##_all(file, data, 2, MPI_INT, &request));    \
    case IMMEDIATE_AT: return await(MPI_File_i##verb##_at(file, at, data, 2, MPI_INT, &request));  \
    case IMMEDIATE_AT_ALL:                                                                         \
      return await(MPI_File_i##verb##_at_all(file, at, data, 2, MPI_INT, &request));               \
    case SPLIT_ALL:                                                                                \
      return OK(MPI_File_##verb##_all_begin(file, data, 2, MPI_INT)) &&                            \
             OK(MPI_File_##verb##_all_end(file, data, &status));                                   \
    case SPLIT_AT_ALL:                                                                             \
      return OK(MPI_File_##verb##_at_all_begin(file, at, data, 2, MPI_INT)) &&                     \
             OK(MPI_File_##verb##_at_all_end(file, data, &status));                                \
    case ORDERED: return OK(MPI_File_##verb##_ordered(file, data, 2, MPI_INT, &status));           \
    case SPLIT_ORDERED:                                                                            \
      return OK(MPI_File_##verb##_ordered_begin(file, data, 2, MPI_INT)) &&                        \
             OK(MPI_File_##verb##_ordered_end(file, data, &status));                               \
    case SHARED: return OK(MPI_File_##verb##_shared(file, data, 2, MPI_INT, &status));             \
    default: return await(MPI_File_i##verb##_shared(file, data, 2, MPI_INT, &request));            \
    }                                                                                              \
  }

DEFINE_ACCESS(write, sent)
DEFINE_ACCESS(read, got)

static void transfer(bool (*access)(enum way, MPI_Offset), enum way way) {
  const MPI_Offset at = 2L * rank;
  int count = -1;
  OK(MPI_File_seek(file, at, MPI_SEEK_SET));
  OK(MPI_File_seek_shared(file, 0, MPI_SEEK_SET));
  memset(&status, 0, sizeof status);
  if (way >= SHARED && rank == 1) OK(MPI_Barrier(MPI_COMM_WORLD)); /* rank 0 goes first */
  if (access(way, at)) OK(MPI_Get_count(&status, MPI_INT, &count));
  if (way >= SHARED && rank == 0) OK(MPI_Barrier(MPI_COMM_WORLD));
  if (!CHECK_EQ(count, 2)) fprintf(stderr, "  in way %d\n", way);
  OK(MPI_File_sync(file));
  OK(MPI_Barrier(MPI_COMM_WORLD));
}

int main(void) {
  start();
  OK(MPI_File_open(MPI_COMM_WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
  OK(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL));
  for (enum way way = PLAIN; way < WAYS; way++) {
    sent[0] = (int)way;
    sent[1] = 100 * (int)way + rank;
    transfer(write_pair, way);
    transfer(read_pair, way);
    CHECK_INTS(got, sent[0], sent[1]);
  }
  OK(MPI_File_close(&file));
  return finish();
}
