/* Arrays of ints that hold constants: ranks, and the arguments of array datatypes. Null arrays stay
 * null, for MPI to refuse. */
#ifndef RUNTIME_INTEGER_ARRAYS_H
#define RUNTIME_INTEGER_ARRAYS_H

#include "call.h"

typedef int int_conversion(int value);

static inline void convert_ints(int values[], int count, int_conversion *convert) {
  for (int i = 0; values && i < count; i++) values[i] = convert(values[i]);
}

/* A copy in the call's memory. */
static inline const int *converted_ints(struct call *call, const int values[], MPI_Count count,
                                        int_conversion *convert) {
  int *copy = values ? call_allocate(call, count, sizeof(int)) : NULL;
  for (MPI_Count i = 0; copy && i < count; i++) copy[i] = convert(values[i]);
  return copy;
}

/* The ranks of MPI_Dist_graph_create. */
struct graph_ranks {
  const int *sources, *destinations;
};

static inline struct graph_ranks converted_graph(struct call *call, struct graph_ranks given,
                                                 int count, const int degrees[],
                                                 int_conversion *convert) {
  MPI_Count edges = 0;
  for (int i = 0; degrees && i < count; i++) edges += degrees[i] > 0 ? degrees[i] : 0;
  return (struct graph_ranks){converted_ints(call, given.sources, count, convert),
                              converted_ints(call, given.destinations, edges, convert)};
}

struct array_type_conversions {
  int_conversion *order, *distribution, *darg;
};

/* For the integers that MPI_Type_get_contents has given, in either form. Both kinds of array end
 * with their order. A darray has before that its distributions, their arguments and the process
 * grid, one of each for a dimension. */
static inline void convert_array_type(int combiner, int integers[], MPI_Count count,
                                      struct array_type_conversions convert) {
  if (combiner != MPI_COMBINER_SUBARRAY && combiner != MPI_COMBINER_DARRAY) return;
  int *order = &integers[count - 1];
  *order = convert.order(*order);
  if (combiner != MPI_COMBINER_DARRAY) return;
  const int dimensions = integers[2];
  int *distributions = order - (ptrdiff_t)3 * dimensions;
  convert_ints(distributions, dimensions, convert.distribution);
  convert_ints(distributions + dimensions, dimensions, convert.darg);
}

#endif
