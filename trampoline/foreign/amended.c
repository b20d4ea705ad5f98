/* The functions whose arrays and pointers hold more than mpi-abi.txt can say. */
#include "translation.h"

static int decode_array_type(foreign_datatype datatype, int integers[]) {
  MPI_Count count = 0, unused = 0;
  int combiner = 0;
  const int code = abi.Type_get_envelope_c(datatype_to_abi(datatype), &count, &unused, &unused,
                                           &unused, &combiner);
  const struct array_type_conversions convert = {order_from_abi, distribution_from_abi,
                                                 darg_from_abi};
  convert_array_type(combiner, integers, count, convert);
  return finish(code);
}

static int type_get_contents(foreign_datatype datatype, int max_integers, int max_addresses,
                             int max_datatypes, int integers[], MPI_Aint addresses[],
                             foreign_datatype datatypes[]) {
  const int code = foreign_Type_get_contents(datatype, max_integers, max_addresses, max_datatypes,
                                             integers, addresses, datatypes);
  return code ? code : decode_array_type(datatype, integers);
}
EXPORT(MPI_Type_get_contents, type_get_contents);

static int type_get_contents_c(foreign_datatype datatype, MPI_Count max_integers,
                               MPI_Count max_addresses, MPI_Count max_counts,
                               MPI_Count max_datatypes, int integers[], MPI_Aint addresses[],
                               MPI_Count counts[], foreign_datatype datatypes[]) {
  const int code =
      foreign_Type_get_contents_c(datatype, max_integers, max_addresses, max_counts, max_datatypes,
                                  integers, addresses, counts, datatypes);
  return code ? code : decode_array_type(datatype, integers);
}
EXPORT(MPI_Type_get_contents_c, type_get_contents_c);

static int dist_graph_create(foreign_comm comm, int n, const int sources[], const int degrees[],
                             const int destinations[], const int *weights, foreign_info info,
                             int reorder, foreign_comm *graph) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Dist_graph_create", comm_to_abi(comm)), NO_REQUEST);
  const struct graph_ranks ranks =
      converted_graph(&call, (struct graph_ranks){sources, destinations}, n, degrees, rank_to_abi);
  MPI_Comm made = MPI_COMM_NULL;
  ATTEMPT(&call, seen.Dist_graph_create(comm_to_abi(comm), n, ranks.sources, degrees,
                                        ranks.destinations, weights_to_abi(weights),
                                        info_to_abi(info), reorder, graph ? &made : NULL));
  if (graph) *graph = comm_from_abi(made);
  return finish(call_end(&call, call.error, NULL));
}
EXPORT(MPI_Dist_graph_create, dist_graph_create);

/* Only the root knows how many codes there are. MPI_SUCCESS needs no conversion. */
static int finish_spawn(int code, int codes[], int count, const int maxprocs[], int root,
                        foreign_comm comm) {
  int rank = -1;
  if (codes && code != FOREIGN_ERR_COMM) abi.Comm_rank(comm_to_abi(comm), &rank);
  for (int command = 0; codes && rank == root && maxprocs && command < count; command++)
    for (int i = 0; i < maxprocs[command]; i++, codes++) *codes = error_from_abi(*codes);
  return code;
}

static int comm_spawn(const char *command, char *argv[], int maxprocs, foreign_info info, int root,
                      foreign_comm comm, foreign_comm *children, int codes[]) {
  const int code = foreign_Comm_spawn(command, argv, maxprocs, info, root, comm, children, codes);
  return finish_spawn(code, codes, 1, &maxprocs, root, comm);
}
EXPORT(MPI_Comm_spawn, comm_spawn);

static int comm_spawn_multiple(int count, char *commands[], char **argvs[], const int maxprocs[],
                               const foreign_info infos[], int root, foreign_comm comm,
                               foreign_comm *children, int codes[]) {
  const int code = foreign_Comm_spawn_multiple(count, commands, argvs, maxprocs, infos, root, comm,
                                               children, codes);
  return finish_spawn(code, codes, count, maxprocs, root, comm);
}
EXPORT(MPI_Comm_spawn_multiple, comm_spawn_multiple);
