/* The MPI_T functions that take a handle of whatever kind a variable or event is bound to. */
#include "translation.h"

#define BOUND_TO(KIND, kind)                                                                       \
  case MPI_T_BIND_MPI_##KIND: *handle = kind##_to_abi(*(foreign_##kind *)object); return handle

/* Returns `handle`, or `object` if that is ignored and may be junk. */
static void *object_to_abi(void *object, int bind, void **handle) {
  switch (object ? bind : MPI_T_BIND_NO_OBJECT) {
    BOUND_TO(COMM, comm);
    BOUND_TO(DATATYPE, datatype);
    BOUND_TO(ERRHANDLER, errhandler);
    BOUND_TO(FILE, file);
    BOUND_TO(GROUP, group);
    BOUND_TO(INFO, info);
    BOUND_TO(MESSAGE, message);
    BOUND_TO(OP, op);
    BOUND_TO(REQUEST, request);
    BOUND_TO(SESSION, session);
    BOUND_TO(WIN, win);
  default: return object;
  }
}

/* Room for an answer that is not wanted. As the length of a string, it asks for none. */
#define UNWANTED (&(int){0})

static int cvar_handle_alloc(int index, void *object, MPI_T_cvar_handle *handle, int *count) {
  int bind = MPI_T_BIND_NO_OBJECT;
  abi.T_cvar_get_info(index, NULL, UNWANTED, UNWANTED, &(MPI_Datatype){0}, &(MPI_T_enum){0}, NULL,
                      UNWANTED, &bind, UNWANTED);
  return foreign_T_cvar_handle_alloc(index, object_to_abi(object, bind, &(void *){0}), handle,
                                     count);
}
EXPORT(MPI_T_cvar_handle_alloc, cvar_handle_alloc);

static int pvar_handle_alloc(MPI_T_pvar_session session, int index, void *object,
                             MPI_T_pvar_handle *handle, int *count) {
  int bind = MPI_T_BIND_NO_OBJECT;
  abi.T_pvar_get_info(index, NULL, UNWANTED, UNWANTED, UNWANTED, &(MPI_Datatype){0},
                      &(MPI_T_enum){0}, NULL, UNWANTED, &bind, UNWANTED, UNWANTED, UNWANTED);
  return foreign_T_pvar_handle_alloc(session, index, object_to_abi(object, bind, &(void *){0}),
                                     handle, count);
}
EXPORT(MPI_T_pvar_handle_alloc, pvar_handle_alloc);

static int event_handle_alloc(int index, void *object, foreign_info info,
                              MPI_T_event_registration *registration) {
  int bind = MPI_T_BIND_NO_OBJECT;
  MPI_Info hints = MPI_INFO_NULL;
  abi.T_event_get_info(index, NULL, UNWANTED, UNWANTED, NULL, NULL, UNWANTED, &(MPI_T_enum){0},
                       &hints, NULL, UNWANTED, &bind);
  if (hints != MPI_INFO_NULL) abi.Info_free(&hints);
  return foreign_T_event_handle_alloc(index, object_to_abi(object, bind, &(void *){0}), info,
                                      registration);
}
EXPORT(MPI_T_event_handle_alloc, event_handle_alloc);
