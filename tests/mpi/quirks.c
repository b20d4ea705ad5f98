/* The mends of wrapper/quirks/ that no test of a subject shows: provided_functions has the rules of
 * MPI 4.1, intercommunicators the reductions, large_datatypes the constructors, removed_functions
 * MPI_LB, spawn the children's wrapper, and random_requests MPICH 4.0's requests. */
#include "check.h"

/* One edge, from rank 0 to rank 1. The side that has no neighbors passes null arrays. */
static void empty_neighborhoods(void) {
  MPI_Comm graph;
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank, &peer, MPI_UNWEIGHTED, peer, &peer,
                                    MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph));
  const int one = 1, zero = 0, sent = 42;
  const MPI_Aint start = 0;
  const MPI_Datatype type = MPI_INT;
#define OUT(pointer) (rank == 0 ? (pointer) : NULL)
#define IN(pointer) (rank == 1 ? (pointer) : NULL)
  int got[4] = {0};
  MPI_Request requests[2];
  OK(MPI_Neighbor_alltoallv(&sent, OUT(&one), OUT(&zero), type, &got[0], IN(&one), IN(&zero), type,
                            graph));
  OK(MPI_Neighbor_allgatherv(&sent, 1, type, &got[1], IN(&one), IN(&zero), type, graph));
  if (vendor_defect(!vendor_is("Open MPI"), "a neighborhood's datatypes are read at degree 0"))
    OK(MPI_Ineighbor_alltoallv(&sent, OUT(&one), OUT(&zero), type, &got[2], IN(&one), IN(&zero),
                               type, graph, &requests[0]));
  else
    OK(MPI_Ineighbor_alltoallw(&sent, OUT(&one), OUT(&start), OUT(&type), &got[2], IN(&one),
                               IN(&start), IN(&type), graph, &requests[0]));
  OK(MPI_Neighbor_alltoallv_init(&sent, OUT(&one), OUT(&zero), type, &got[3], IN(&one), IN(&zero),
                                 type, graph, MPI_INFO_NULL, &requests[1]));
  OK(MPI_Start(&requests[1]));
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
  OK(MPI_Request_free(&requests[1]));
  if (rank == 1) CHECK_INTS(got, 42, 42, 42, 42);
  OK(MPI_Comm_free(&graph));
}

/* Open MPI alone takes MPI_PROC_NULL here, and leaves the edge out. */
static void null_edges(void) {
  if (!vendor_is("Open MPI")) return;
#ifdef __SANITIZE_ADDRESS__
  if (vendor_defect(true, "a null edge makes it damage the heap")) return;
#endif
  MPI_Comm graph;
  const int degree = 2, destinations[] = {peer, MPI_PROC_NULL};
  int in = 0, out = 0, weighted = 0, source = -9, destination = -9;
  if (!OK(MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &rank, &degree, destinations, MPI_UNWEIGHTED,
                                MPI_INFO_NULL, 0, &graph)))
    return;
  OK(MPI_Dist_graph_neighbors_count(graph, &in, &out, &weighted));
  OK(MPI_Dist_graph_neighbors(graph, 1, &source, MPI_UNWEIGHTED, 1, &destination, MPI_UNWEIGHTED));
  CHECK(in == 1 && source == peer && destination == peer);
  OK(MPI_Comm_free(&graph));
}

/* The values that Intel MPI 2021.17 has and the header of its wrapper lacks. */
static void newer_constants(void) {
  char text[MPI_MAX_ERROR_STRING];
  int length = 0, size = 0;
  OK(MPI_Error_string(MPI_ERR_VALUE_TOO_LARGE, text, &length));
  if (vendor_is("Intel")) CHECK(strstr(text, "large") || strstr(text, "LARGE"));
  MPI_Info info;
  MPI_Comm node;
  OK(MPI_Info_create(&info));
  OK(MPI_Info_set(info, "mpi_hw_resource_type", "mpi_shared_memory"));
  OK(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_RESOURCE_GUIDED, 0, info, &node));
  OK(MPI_Comm_size(node, &size));
  CHECK_EQ(size, 2);
  OK(MPI_Comm_free(&node));
  OK(MPI_Info_free(&info));
}

/* Segments whose sizes are no multiple of 16 must not overlap. */
static void small_windows(MPI_Info info) {
  for (int count = 1; count <= 5; count++) {
    int *own, got[5] = {0};
    const MPI_Aint size = count * (MPI_Aint)sizeof(int);
    MPI_Win win;
    if (count % 2)
      OK(MPI_Win_allocate(size, sizeof(int), info, MPI_COMM_WORLD, &own, &win));
    else
      OK(MPI_Win_allocate_c(size, sizeof(int), info, MPI_COMM_WORLD, &own, &win));
    for (int i = 0; i < count; i++) own[i] = 10 * rank + i;
    OK(MPI_Win_fence(0, win));
    OK(MPI_Get(got, count, MPI_INT, peer, 0, count, MPI_INT, win));
    OK(MPI_Win_fence(0, win));
    for (int i = 0; i < count; i++) CHECK(own[i] == 10 * rank + i && got[i] == 10 * peer + i);
    OK(MPI_Win_free(&win));
  }
}

static void small_windows_with_hints(void) {
  MPI_Info info;
  int keys = 0;
  OK(MPI_Info_create(&info));
  OK(MPI_Info_set(info, "same_size", "true"));
  small_windows(info);
  OK(MPI_Info_get_nkeys(info, &keys));
  CHECK_EQ(keys, 1);
  OK(MPI_Info_free(&info));
}

static void intercommunicator_by_type(void) {
  MPI_Comm inter, node;
  int remote = 0, sum = -1;
  OK(MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 7, &inter));
  OK(MPI_Comm_split_type(inter, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node));
  OK(MPI_Comm_remote_size(node, &remote));
  OK(MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, node));
  CHECK(remote == 1 && sum == peer);
  OK(MPI_Comm_free(&node));
  /* One side is left empty. */
  OK(MPI_Comm_split_type(inter, rank ? MPI_UNDEFINED : MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL,
                         &node));
  CHECK(node == MPI_COMM_NULL);
  FAILS(MPI_Comm_split_type(inter, -77, 0, MPI_INFO_NULL, &node), MPI_ERR_ARG);
  OK(MPI_Comm_free(&inter));
}

static MPI_Info late_info;
static int late_uses;

static int use_info_at_finalize(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)comm, (void)keyval, (void)value, (void)state;
  MPI_File file;
  MPI_Info used;
  char text[32] = "";
  int length = sizeof text, found = 0;
  OK(MPI_Info_set(late_info, "cb_buffer_size", "32768"));
  OK(MPI_File_open(MPI_COMM_SELF, rank ? "one" : "zero",
                   MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, late_info, &file));
  OK(MPI_File_get_info(file, &used));
  OK(MPI_Info_get_string(used, "cb_buffer_size", &length, text, &found));
  CHECK_STR(text, "32768");
  OK(MPI_Info_free(&used));
  OK(MPI_File_close(&file));
  late_uses++;
  return MPI_Info_free(&late_info);
}

static void change_info_at_finalize(void) {
  int keyval;
  OK(MPI_Info_create(&late_info));
  OK(MPI_Info_set(late_info, "cb_buffer_size", "2097152"));
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, use_info_at_finalize, &keyval, NULL));
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, NULL));
  OK(MPI_Comm_free_keyval(&keyval));
}

int main(void) {
  start();
  empty_neighborhoods();
  null_edges();
  newer_constants();
  small_windows(MPI_INFO_NULL);
  small_windows_with_hints();
  /* MPI does not ask for it, and the MPICH family splits in ways of its own. */
  if (vendor_is("Open MPI v4")) intercommunicator_by_type();
  change_info_at_finalize();
  check_mode();
  OK(MPI_Finalize());
  CHECK_EQ(late_uses, 1);
  return verdict();
}
