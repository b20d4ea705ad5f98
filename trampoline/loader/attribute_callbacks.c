#include "attribute_callbacks.h"

#include <mpi.h>
#include <string.h>

#define EACH_OWNER(X) X(, MPI_Comm) X(COMM_, MPI_Comm) X(TYPE_, MPI_Datatype) X(WIN_, MPI_Win)

#define DEFINE_CALLBACKS(OWNER, Handle)                                                            \
  int mpitrampoline_##OWNER##DUP_FN(Handle object, int keyval, void *state, void *in, void *out,   \
                                    int *flag) {                                                   \
    (void)object, (void)keyval, (void)state;                                                       \
    memcpy(out, &in, sizeof in);                                                                   \
    *flag = 1;                                                                                     \
    return MPI_SUCCESS;                                                                            \
  }                                                                                                \
  int mpitrampoline_##OWNER##NULL_COPY_FN(Handle object, int keyval, void *state, void *in,        \
                                          void *out, int *flag) {                                  \
    (void)object, (void)keyval, (void)state, (void)in, (void)out;                                  \
    *flag = 0;                                                                                     \
    return MPI_SUCCESS;                                                                            \
  }                                                                                                \
  int mpitrampoline_##OWNER##NULL_DELETE_FN(Handle object, int keyval, void *value, void *state) { \
    (void)object, (void)keyval, (void)value, (void)state;                                          \
    return MPI_SUCCESS;                                                                            \
  }
EACH_OWNER(DEFINE_CALLBACKS)

mpt_address callback_constant(mpt_address function) {
#define RECOGNIZE(OWNER, Handle)                                                                   \
  if (function == (mpt_address)MPI_##OWNER##DUP_FN) return (mpt_address)1;                         \
  if (function == (mpt_address)MPI_##OWNER##NULL_COPY_FN) return NULL;                             \
  if (function == (mpt_address)MPI_##OWNER##NULL_DELETE_FN) return NULL;
  EACH_OWNER(RECOGNIZE)
  return function;
}
