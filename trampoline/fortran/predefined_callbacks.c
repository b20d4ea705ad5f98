#include "predefined_callbacks.h"

#include "linker_names.h"

#include <string.h>

typedef void copy_procedure(const MPI_Fint *object, const MPI_Fint *keyval, const void *extra_state,
                            const void *in, void *out, MPI_Fint *flag, MPI_Fint *ierror);
typedef void delete_procedure(const MPI_Fint *object, const MPI_Fint *keyval, const void *value,
                              const void *extra_state, MPI_Fint *ierror);

/* Copies that many bytes; 0 leaves the attribute out. */
#define COPY_PROCEDURE(name, size)                                                                 \
  EXPORTED copy_procedure name;                                                                    \
  void name(const MPI_Fint *object, const MPI_Fint *keyval, const void *extra_state,               \
            const void *in, void *out, MPI_Fint *flag, MPI_Fint *ierror) {                         \
    (void)object, (void)keyval, (void)extra_state;                                                 \
    memmove(out, in, size);                                                                        \
    *flag = (size) > 0;                                                                            \
    *ierror = MPI_SUCCESS;                                                                         \
  }

COPY_PROCEDURE(mpi_null_copy_fn_, 0)
COPY_PROCEDURE(mpi_dup_fn_, sizeof(MPI_Fint))
COPY_PROCEDURE(mpi_comm_dup_fn_, sizeof(MPI_Aint))

EXPORTED delete_procedure mpi_null_delete_fn_;
void mpi_null_delete_fn_(const MPI_Fint *object, const MPI_Fint *keyval, const void *value,
                         const void *extra_state, MPI_Fint *ierror) {
  (void)object, (void)keyval, (void)value, (void)extra_state;
  *ierror = MPI_SUCCESS;
}

EXPORT_OTHER_SPELLINGS(mpi_null_copy_fn);
EXPORT_OTHER_SPELLINGS(mpi_dup_fn);
EXPORT_OTHER_SPELLINGS(mpi_comm_dup_fn);
EXPORT_OTHER_SPELLINGS(mpi_null_delete_fn);
EXPORT_SYNONYM(mpi_type_dup_fn, mpi_comm_dup_fn);
EXPORT_SYNONYM(mpi_win_dup_fn, mpi_comm_dup_fn);
EXPORT_SYNONYM(mpi_comm_null_copy_fn, mpi_null_copy_fn);
EXPORT_SYNONYM(mpi_type_null_copy_fn, mpi_null_copy_fn);
EXPORT_SYNONYM(mpi_win_null_copy_fn, mpi_null_copy_fn);
EXPORT_SYNONYM(mpi_comm_null_delete_fn, mpi_null_delete_fn);
EXPORT_SYNONYM(mpi_type_null_delete_fn, mpi_null_delete_fn);
EXPORT_SYNONYM(mpi_win_null_delete_fn, mpi_null_delete_fn);

/* Only its address matters. */
EXPORTED procedure mpi_conversion_fn_null_;
void mpi_conversion_fn_null_(void) {}
EXPORT_OTHER_SPELLINGS(mpi_conversion_fn_null);
EXPORT_SYNONYM(mpi_conversion_fn_null_c, mpi_conversion_fn_null);

bool is_null_conversion(procedure *fortran) {
  /* A program without PIE gives each name an address of its own. */
  procedure *volatile names[] = {mpi_conversion_fn_null,    mpi_conversion_fn_null_,
                                 mpi_conversion_fn_null__,  mpi_conversion_fn_null_c,
                                 mpi_conversion_fn_null_c_, mpi_conversion_fn_null_c__};
  for (size_t i = 0; i < LENGTH(names); i++)
    if (fortran == names[i]) return true;
  return false;
}
