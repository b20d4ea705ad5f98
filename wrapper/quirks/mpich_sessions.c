/* MPICH 4.0 ignores the handler that MPI_Session_init is given, raises the errors of a session on
 * MPI_COMM_WORLD, and crashes on the number after its last process set. MVAPICH 4.1 aborts there.
 */
#include "quirks.h"

#include <strings.h>

static struct functions below;

static int init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  const int code = below.Session_init(info, handler, session);
  return code == MPI_SUCCESS ? vendor.Session_set_errhandler(*session, handler) : code;
}

static int get_nth_pset(MPI_Session session, MPI_Info info, int n, int *length, char *name) {
  int count = 0;
  const int code = vendor.Session_get_num_psets(session, info, &count);
  if (code != MPI_SUCCESS) return code;
  if (n >= 0 && n < count) return below.Session_get_nth_pset(session, info, n, length, name);
  return raise_error(ON_SESSION("MPI_Session_get_nth_pset", session), ABI_ERR_ARG,
                     "no process set has that number");
}

static int check_pset(const char *function, MPI_Session session, const char *name) {
  int count = 0;
  int code = vendor.Session_get_num_psets(session, MPI_INFO_NULL, &count);
  for (int n = 0; name && code == MPI_SUCCESS && n < count; n++) {
    char known[ABI_MAX_PSET_NAME_LEN] = "";
    code = below.Session_get_nth_pset(session, MPI_INFO_NULL, n, &(int){sizeof known}, known);
    if (strcasecmp(name, known) == 0) return code;
  }
  if (code != MPI_SUCCESS) return code;
  return raise_error(ON_SESSION(function, session), ABI_ERR_ARG, "no process set has that name");
}

static int get_pset_info(MPI_Session session, const char *name, MPI_Info *info) {
  const int code = check_pset("MPI_Session_get_pset_info", session, name);
  return code == MPI_SUCCESS ? below.Session_get_pset_info(session, name, info) : code;
}

static int group_from_pset(MPI_Session session, const char *name, MPI_Group *group) {
  const int code = check_pset("MPI_Group_from_session_pset", session, name);
  return code == MPI_SUCCESS ? below.Group_from_session_pset(session, name, group) : code;
}

void raise_on_sessions(void) {
  AMEND(Session_init, init);
  AMEND(Session_get_nth_pset, get_nth_pset);
  AMEND(Session_get_pset_info, get_pset_info);
  AMEND(Group_from_session_pset, group_from_pset);
}
