/* Rules of MPI 5.0 that a library may be too old to know. */
#include "quirks.h"

#include <stdio.h>

static struct functions below;

/* Null handles have had names since MPI 4.1. */
static int give_name(const char *function, const char *text, char *name, int *length) {
  if (!name || !length) return raise_null_argument(ON_NOTHING(function));
  *length = snprintf(name, MPI_MAX_OBJECT_NAME, "%s", text);
  return MPI_SUCCESS;
}

static int comm_get_name(MPI_Comm comm, char *name, int *length) {
  if (comm == MPI_COMM_NULL) return give_name("MPI_Comm_get_name", "MPI_COMM_NULL", name, length);
  return below.Comm_get_name(comm, name, length);
}

/* MPICH gives a datatype that it lacks this name too, and mpi4py finds such types by it. */
static int type_get_name(MPI_Datatype type, char *name, int *length) {
  if (type == MPI_DATATYPE_NULL || is_datatype_marker(type))
    return give_name("MPI_Type_get_name", "MPI_DATATYPE_NULL", name, length);
  return below.Type_get_name(type, name, length);
}

static int win_get_name(MPI_Win win, char *name, int *length) {
  if (win == MPI_WIN_NULL) return give_name("MPI_Win_get_name", "MPI_WIN_NULL", name, length);
  return below.Win_get_name(win, name, length);
}

static int info_free(MPI_Info *info) {
  if (info && *info == MPI_INFO_ENV)
    return raise_error(ON_NOTHING("MPI_Info_free"), ABI_ERR_INFO, "MPI_INFO_ENV cannot be freed");
  return below.Info_free(info);
}

void name_null_handles(void) {
  AMEND(Comm_get_name, comm_get_name);
  AMEND(Win_get_name, win_get_name);
}

void name_missing_datatypes(void) { AMEND(Type_get_name, type_get_name); }

void keep_environment_info(void) { AMEND(Info_free, info_free); }
