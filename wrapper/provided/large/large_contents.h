/* The arguments of a large-count constructor, kept for MPI_Type_get_contents_c. */
#ifndef WRAPPER_LARGE_CONTENTS_H
#define WRAPPER_LARGE_CONTENTS_H

#include "../provided.h"

#pragma GCC visibility push(hidden)

enum { MAX_INT_RUNS = 5, MAX_COUNT_RUNS = 3 };

/* The runs are in the order in which MPI_Type_get_contents_c lists them. */
struct constructor_arguments {
  int combiner;
  struct {
    MPI_Count length;
    const int *values;
  } ints[MAX_INT_RUNS];
  struct {
    MPI_Count length;
    const MPI_Count *values;
  } counts[MAX_COUNT_RUNS];
  MPI_Count type_count;
  const MPI_Datatype *types;
  bool narrowed; /* the vendor's constructor of that combiner was given these same types */
};

void remember_arguments(struct call *call, MPI_Datatype type,
                        const struct constructor_arguments *arguments);
void provide_large_contents(void);

#pragma GCC visibility pop

#endif
