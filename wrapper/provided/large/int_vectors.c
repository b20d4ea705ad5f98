/* The int form of a v collective may meet the _c form in another process, which leaves its large
 * blocks out. So in a program that has both, the int form goes through the _c form. */
#include "series.h"

#include <string.h>

static struct functions below;

/* The _c form calls the int form in turn, and then that is the vendor's. */
static _Thread_local bool is_narrowing;

static const MPI_Count *widened(struct call *call, const int values[], int length) {
  MPI_Count *wide = values && length > 0 ? call_allocate(call, length, sizeof *wide) : NULL;
  for (int i = 0; wide && i < length; i++) wide[i] = values[i];
  static const MPI_Count none;
  return values && !wide ? &none : wide;
}

#define WIDE(counts, places, length)                                                               \
  widened(&call, counts, length), (const MPI_Aint *)widened(&call, places, length)
#define AT_ROOT (is_root(&call, comm, root) ? count_peers(&call, comm) : 0)
#define SENT_TO(peers) (in == MPI_IN_PLACE ? 0 : (peers))
#define PEERS count_peers(&call, comm)

#define DEFINE_FORM(Name, parameters, arguments, wide, more_parameters, more_arguments)            \
  static SELDOM int wide_##Name(UNPACKED parameters, UNPACKED more_parameters) {                   \
    if (is_narrowing) return below.Name(UNPACKED arguments, UNPACKED more_arguments);              \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_" #Name, comm), NO_REQUEST);                                    \
    is_narrowing = true;                                                                           \
    ATTEMPT(&call, mpi.Name##_c(UNPACKED wide, UNPACKED more_arguments));                          \
    is_narrowing = false;                                                                          \
    return call_end(&call, call.error, NULL);                                                      \
  }
#define DEFINE_ALL_FORMS(Name, Iname, ...)                                                         \
  DEFINE_FORM(Name, __VA_ARGS__, (MPI_Comm comm), (comm))                                          \
  DEFINE_FORM(Iname, __VA_ARGS__, (MPI_Comm comm, MPI_Request * request), (comm, request))         \
  DEFINE_FORM(Name##_init, __VA_ARGS__, (MPI_Comm comm, MPI_Info info, MPI_Request * request),     \
              (comm, info, request))

#define ONE_IN const void *in, int in_count, MPI_Datatype in_type
#define MANY_IN const void *in, const int in_counts[], const int in_places[], MPI_Datatype in_type
#define MANY_OUT void *out, const int counts[], const int places[], MPI_Datatype type
#define GATHERED in, in_count, in_type, out, counts, places, type
#define EXCHANGED in, in_counts, in_places, in_type, out, counts, places, type

DEFINE_ALL_FORMS(Gatherv, Igatherv, (ONE_IN, MANY_OUT, int root), (GATHERED, root),
                 (in, in_count, in_type, out, WIDE(counts, places, AT_ROOT), type, root))
DEFINE_ALL_FORMS(Scatterv, Iscatterv, (MANY_IN, void *out, int count, MPI_Datatype type, int root),
                 (in, in_counts, in_places, in_type, out, count, type, root),
                 (in, WIDE(in_counts, in_places, AT_ROOT), in_type, out, count, type, root))
DEFINE_ALL_FORMS(Allgatherv, Iallgatherv, (ONE_IN, MANY_OUT), (GATHERED),
                 (in, in_count, in_type, out, WIDE(counts, places, PEERS), type))
DEFINE_ALL_FORMS(Alltoallv, Ialltoallv, (MANY_IN, MANY_OUT), (EXCHANGED),
                 (in, WIDE(in_counts, in_places, SENT_TO(PEERS)), in_type, out,
                  WIDE(counts, places, PEERS), type))
DEFINE_ALL_FORMS(Neighbor_allgatherv, Ineighbor_allgatherv, (ONE_IN, MANY_OUT), (GATHERED),
                 (in, in_count, in_type, out, WIDE(counts, places, count_sources(&call, comm)),
                  type))
DEFINE_ALL_FORMS(Neighbor_alltoallv, Ineighbor_alltoallv, (MANY_IN, MANY_OUT), (EXCHANGED),
                 (in, WIDE(in_counts, in_places, count_destinations(&call, comm)), in_type, out,
                  WIDE(counts, places, count_sources(&call, comm)), type))

static bool names_large_form(const char *function) {
  return trampoline_host.program_names && trampoline_host.program_names(function);
}

void match_large_vectors(void) {
  if (!names_large_form("v_c") && !names_large_form("v_init_c")) return;
#define MATCH(Name)                                                                                \
  if (SUPPORT(Name##_c) == MPT_PROVIDED && names_large_form("MPI_" #Name "_c"))                    \
  AMEND(Name, wide_##Name)
#define MATCH_ALL_FORMS(Name, Iname)                                                               \
  MATCH(Name);                                                                                     \
  MATCH(Iname);                                                                                    \
  MATCH(Name##_init)
  MATCH_ALL_FORMS(Gatherv, Igatherv);
  MATCH_ALL_FORMS(Scatterv, Iscatterv);
  MATCH_ALL_FORMS(Allgatherv, Iallgatherv);
  MATCH_ALL_FORMS(Alltoallv, Ialltoallv);
  MATCH_ALL_FORMS(Neighbor_allgatherv, Ineighbor_allgatherv);
  MATCH_ALL_FORMS(Neighbor_alltoallv, Ineighbor_alltoallv);
}
