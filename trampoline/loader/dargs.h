/* The standard ABI gives MPI_DISTRIBUTE_DFLT_DARG the value 19, which is also a block size. The
 * table has the late-bound header's value, which is none. What has the ABI's is converted on either
 * side of the table: programs by standard_dargs.c, and older wrappers by wrapper_dargs.c. */
#ifndef TRAMPOLINE_DARGS_H
#define TRAMPOLINE_DARGS_H

#include "../runtime/integer_arrays.h"

enum { STANDARD_DEFAULT_DARG = 19 };

#define DARRAY_PARAMETERS(Count)                                                                   \
  int size, int rank, int ndims, const Count gsizes[], const int distribs[], const int dargs[],    \
      const int psizes[], int order, MPI_Datatype old, MPI_Datatype *made
#define CONTENTS_PARAMETERS                                                                        \
  MPI_Datatype datatype, int max_integers, int max_addresses, int max_datatypes, int integers[],   \
      MPI_Aint addresses[], MPI_Datatype datatypes[]
#define CONTENTS_ARGUMENTS                                                                         \
  datatype, max_integers, max_addresses, max_datatypes, integers, addresses, datatypes
#define LARGE_CONTENTS_PARAMETERS                                                                  \
  MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_counts,    \
      MPI_Count max_datatypes, int integers[], MPI_Aint addresses[], MPI_Count counts[],           \
      MPI_Datatype datatypes[]
#define LARGE_CONTENTS_ARGUMENTS                                                                   \
  datatype, max_integers, max_addresses, max_counts, max_datatypes, integers, addresses, counts,   \
      datatypes

/* The functions with the standard's symbols, as standard_MPI_Type_create_darray and so on. */
#define DECLARE_STANDARD(name)                                                                     \
  __attribute__((visibility("default"))) __typeof__(name) standard_##name __asm__(#name);          \
  __attribute__((visibility("default"))) __typeof__(name) standard_P##name __asm__("P" #name)
DECLARE_STANDARD(MPI_Type_create_darray);
DECLARE_STANDARD(MPI_Type_create_darray_c);
DECLARE_STANDARD(MPI_Type_get_contents);
DECLARE_STANDARD(MPI_Type_get_contents_c);

static inline int darg_from_standard(int darg) {
  return darg == STANDARD_DEFAULT_DARG ? MPI_DISTRIBUTE_DFLT_DARG : darg;
}

static inline int darg_to_standard(int darg) {
  return darg == MPI_DISTRIBUTE_DFLT_DARG ? STANDARD_DEFAULT_DARG : darg;
}

static inline int unchanged_constant(int value) { return value; }

/* Passes on the code of a call that has filled `integers`. */
static inline int convert_decoded_dargs(int code, MPI_Datatype datatype, int integers[],
                                        int_conversion *convert) {
  MPI_Count count = 0, unused = 0;
  int combiner = MPI_COMBINER_NAMED;
  if (code == MPI_SUCCESS)
    PMPI_Type_get_envelope_c(datatype, &count, &unused, &unused, &unused, &combiner);
  convert_array_type(
      combiner, integers, count,
      (struct array_type_conversions){unchanged_constant, unchanged_constant, convert});
  return code;
}

/* Defines the four functions as PREFIX Type_create_darray and so on, in terms of those that begin
 * with BELOW. `down` converts a darg for them, and `up` one that they give. The copy is as long as
 * the array has dimensions, and a longer one than any stack holds is no valid call. */
#define DEFINE_DARRAY(prefix, below, suffix, Count, down)                                          \
  int prefix##Type_create_darray##suffix(DARRAY_PARAMETERS(Count)) {                               \
    const int count = dargs && ndims > 0 ? ndims : 0;                                              \
    int copy[count + 1];                                                                           \
    for (int i = 0; i < count; i++) copy[i] = down(dargs[i]);                                      \
    return below##Type_create_darray##suffix(size, rank, ndims, gsizes, distribs,                  \
                                             count ? copy : dargs, psizes, order, old, made);      \
  }
#define DEFINE_DARG_CONVERSIONS(linkage, prefix, below, down, up)                                  \
  linkage DEFINE_DARRAY(prefix, below, , int, down)                                                \
  linkage DEFINE_DARRAY(prefix, below, _c, MPI_Count, down)                                        \
  linkage int prefix##Type_get_contents(CONTENTS_PARAMETERS) {                                     \
    const int code = below##Type_get_contents(CONTENTS_ARGUMENTS);                                 \
    return convert_decoded_dargs(code, datatype, integers, up);                                    \
  }                                                                                                \
  linkage int prefix##Type_get_contents_c(LARGE_CONTENTS_PARAMETERS) {                             \
    const int code = below##Type_get_contents_c(LARGE_CONTENTS_ARGUMENTS);                         \
    return convert_decoded_dargs(code, datatype, integers, up);                                    \
  }

/* wrapper_dargs.c: for a wrapper of the interfaces 1.0 and 1.1. */
void convert_dargs_for_wrapper(void);

#endif
