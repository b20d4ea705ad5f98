/* On any number of ranks, each persistent collective gives what the blocking one does, and the int
 * form of a v collective matches the _c form. The argument is the count of a block in the latter.
 */
#include "../mpi/check.h"

enum { MOST_RANKS = 9, ROOM = 16 * MOST_RANKS };

static int size, in[ROOM], out[ROOM], expected[ROOM];

/* It does not commute: each int is a map x -> ax + b modulo 251, and the operation composes them.
 */
static void compose(void *first, void *second, int *count, MPI_Datatype *type) {
  (void)type;
  for (int i = 0, *f = first, *g = second; i < *count; i++)
    g[i] = (f[i] >> 8) * (g[i] >> 8) % 251 << 8 | ((g[i] >> 8) * (f[i] & 255) + (g[i] & 255)) % 251;
}

static void fill(int round) {
  for (int i = 0; i < ROOM; i++) {
    in[i] = (1 + (rank * 31 + i * 7 + round) % 250) << 8 | (rank * 17 + i) % 251;
    out[i] = in[i] ^ 1 << 8;
  }
}

static void check_rounds(const char *name, MPI_Request request, int compared) {
  for (int round = 0; round < 2; round++) {
    fill(round);
    OK(MPI_Start(&request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  }
  OK(MPI_Request_free(&request));
  check_ints(out, expected, (size_t)compared, name, __FILE__, __LINE__);
}

#define SAME_IN_FIRST(compared, Name, ...)                                                         \
  do {                                                                                             \
    MPI_Request request;                                                                           \
    fill(1);                                                                                       \
    OK(MPI_##Name(__VA_ARGS__));                                                                   \
    memcpy(expected, out, sizeof out);                                                             \
    OK(MPI_##Name##_init(__VA_ARGS__, MPI_INFO_NULL, &request));                                   \
    check_rounds(#Name, request, compared);                                                        \
  } while (0)
#define SAME(...) SAME_IN_FIRST(ROOM, __VA_ARGS__)

static void compare_movements(bool in_place) {
  const MPI_Comm all = MPI_COMM_WORLD;
  const int root = size / 2;
  const void *sent = in_place ? MPI_IN_PLACE : in, *root_sent = rank == root ? sent : in;
  void *root_taken = in_place && rank == root ? MPI_IN_PLACE : out;
  int counts[MOST_RANKS], mutual[MOST_RANKS], places[MOST_RANKS], bytes[MOST_RANKS];
  MPI_Datatype types[MOST_RANKS];
  for (int i = 0; i < size; i++) {
    counts[i] = i % 3, mutual[i] = (i + rank) % 3, types[i] = MPI_INT;
    places[i] = 4 * (size - i), bytes[i] = places[i] * (int)sizeof(int);
  }
  SAME(Bcast, out, 5, MPI_INT, root, all);
  SAME(Gather, root_sent, 2, MPI_INT, out, 2, MPI_INT, root, all);
  SAME(Gatherv, root_sent, counts[rank], MPI_INT, out, counts, places, MPI_INT, root, all);
  SAME(Scatter, in, 2, MPI_INT, root_taken, 2, MPI_INT, root, all);
  SAME(Scatterv, in, counts, places, MPI_INT, root_taken, counts[rank], MPI_INT, root, all);
  SAME(Allgather, sent, 2, MPI_INT, out, 2, MPI_INT, all);
  SAME(Allgatherv, sent, counts[rank], MPI_INT, out, counts, places, MPI_INT, all);
  SAME(Alltoall, sent, 2, MPI_INT, out, 2, MPI_INT, all);
  SAME(Alltoallv, sent, mutual, places, MPI_INT, out, mutual, places, MPI_INT, all);
  SAME(Alltoallw, sent, mutual, bytes, types, out, mutual, bytes, types, all);
}

static void compare_reductions(bool in_place, MPI_Op op) {
  const MPI_Comm all = MPI_COMM_WORLD;
  const void *sent = in_place ? MPI_IN_PLACE : in;
  int counts[MOST_RANKS];
  for (int i = 0; i < size; i++) counts[i] = 1 + i % 3;
  SAME(Reduce, rank == 0 ? sent : in, out, 3, MPI_INT, op, 0, all);
  SAME(Allreduce, sent, out, 3, MPI_INT, op, all);
  SAME(Scan, sent, out, 3, MPI_INT, op, all);
  SAME_IN_FIRST(rank ? ROOM : 0, Exscan, sent, out, 3, MPI_INT, op, all);
  SAME_IN_FIRST(2, Reduce_scatter_block, sent, out, 2, MPI_INT, op, all);
  SAME_IN_FIRST(counts[rank], Reduce_scatter, sent, out, counts, MPI_INT, op, all);
}

static void compare_neighborhoods(void) {
  MPI_Comm row;
  const int counts[2] = {2, 2}, places[2] = {6, 1};
  OK(MPI_Cart_create(MPI_COMM_WORLD, 1, &size, (int[]){0}, 0, &row));
  SAME(Neighbor_allgather, in, 2, MPI_INT, out, 2, MPI_INT, row);
  SAME(Neighbor_alltoallv, in, counts, places, MPI_INT, out, counts, places, MPI_INT, row);
  OK(MPI_Comm_free(&row));
}

/* Rank 0 alone passes large counts, and has one block from the last rank and one for it. */
static void mix_forms(int count) {
  int *data = calloc((size_t)count, sizeof(int));
  MPI_Count large[MOST_RANKS] = {0};
  const MPI_Aint places[MOST_RANKS] = {0};
  const int own = rank == size - 1 ? count : 0;
  if (!CHECK(data)) abort();
  large[size - 1] = count;
  data[count - 1] = rank;
  OK(rank ? MPI_Gatherv(data, own, MPI_INT, NULL, NULL, NULL, MPI_INT, 0, MPI_COMM_WORLD)
          : MPI_Gatherv_c(MPI_IN_PLACE, 0, MPI_INT, data, large, places, MPI_INT, 0,
                          MPI_COMM_WORLD));
  if (rank == 0 && CHECK_EQ(data[count - 1], size - 1)) data[count - 1] = -5;
  OK(rank ? MPI_Scatterv(NULL, NULL, NULL, MPI_INT, data, own, MPI_INT, 0, MPI_COMM_WORLD)
          : MPI_Scatterv_c(data, large, places, MPI_INT, MPI_IN_PLACE, 0, MPI_INT, 0,
                           MPI_COMM_WORLD));
  if (own) CHECK_EQ(data[count - 1], -5);
  free(data);
}

int main(int argc, char **argv) {
  MPI_Op op;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (!CHECK(argc == 2 && size > 1 && size <= MOST_RANKS)) return EXIT_FAILURE;
  OK(MPI_Op_create(compose, 0, &op));
  for (int in_place = 0; in_place < 2; in_place++) {
    compare_movements(in_place);
    compare_reductions(in_place, op);
  }
  compare_neighborhoods();
  mix_forms((int)strtol(argv[1], NULL, 10));
  OK(MPI_Op_free(&op));
  MPI_Finalize();
  return verdict();
}
