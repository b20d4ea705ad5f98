/* Since MPI 4.1, MPI_Win_shared_query takes created and allocated windows too. A segment that the
 * caller cannot load from has size 0, and here that is every segment but its own. */
#include "quirks.h"

static struct functions below;

static void *attribute(MPI_Win win, int key) {
  void *value = NULL;
  int found = 0;
  return mpi.Win_get_attr(win, key, &value, &found) == MPI_SUCCESS && found ? value : NULL;
}

static bool is_unshared(MPI_Win win) {
  const int *flavor = win == MPI_WIN_NULL ? NULL : attribute(win, MPI_WIN_CREATE_FLAVOR);
  return flavor && (*flavor == MPI_WIN_FLAVOR_CREATE || *flavor == MPI_WIN_FLAVOR_ALLOCATE);
}

static int query_unshared(struct site site, MPI_Win win, int rank, MPI_Aint *size, void *base) {
  MPI_Group group;
  int own_rank = 0, ranks = 0;
  const int code = mpi.Win_get_group(win, &group);
  if (code != MPI_SUCCESS) return code;
  mpi.Group_rank(group, &own_rank);
  mpi.Group_size(group, &ranks);
  mpi.Group_free(&group);
  if (rank != MPI_PROC_NULL && (rank < 0 || rank >= ranks))
    return raise_error(site, ABI_ERR_RANK, "the window's group has no such rank");

  const bool own = rank == own_rank || ranks == 1;
  const MPI_Aint *own_size = attribute(win, MPI_WIN_SIZE);
  *size = own && own_size ? *own_size : 0;
  *(void **)base = own ? attribute(win, MPI_WIN_BASE) : NULL;
  return MPI_SUCCESS;
}

#define DEFINE_QUERY(suffix, unit_type)                                                            \
  static int query##suffix(MPI_Win win, int rank, MPI_Aint *size, unit_type *unit, void *base) {   \
    if (!is_unshared(win)) return below.Win_shared_query##suffix(win, rank, size, unit, base);     \
    const struct site site = ON("MPI_Win_shared_query" #suffix, MPT_ON_WIN, win);                  \
    if (!size || !unit || !base) return raise_null_argument(site);                                 \
    const int *own_unit = attribute(win, MPI_WIN_DISP_UNIT);                                       \
    *unit = own_unit ? *own_unit : 1;                                                              \
    return query_unshared(site, win, rank, size, base);                                            \
  }

DEFINE_QUERY(, int)
DEFINE_QUERY(_c, MPI_Aint)

void query_unshared_windows(void) {
  AMEND(Win_shared_query, query);
  AMEND(Win_shared_query_c, query_c);
}
