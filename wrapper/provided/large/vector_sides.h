/* The two sides of a v collective with large counts, made fit for the vendor's int form.
 *
 * Only the two ends of a block know its size, so they cannot make the others call something else.
 * Instead both leave a block that is too large out of the collective, and send it on a line.
 * The rest is reached from a shifted base, or else packed side by side. */
#ifndef WRAPPER_VECTOR_SIDES_H
#define WRAPPER_VECTOR_SIDES_H

#include "series.h"

#pragma GCC visibility push(hidden)

enum peers { NOBODY, THE_ROOT, EVERYBODY, NEIGHBORS };

struct side {
  enum peers peers; /* with NOBODY, the rest may be junk */
  void *buffer;
  MPI_Datatype type;
  /* A block for each peer, or with null `counts` one block of `count` for all. */
  const MPI_Count *counts;
  const MPI_Aint *places;
  MPI_Count count;

  /* What fit_sides adds. It may also change the buffer and the type. */
  int length;
  MPI_Count element_size;
  int int_count, *int_counts, *int_places;
};

struct exchange {
  struct side sent, received;
  int root;
  bool gathers_all; /* the vendor adds up the counts in an int */
  /* What stands for the side whose buffer is MPI_IN_PLACE: nothing, this process's block of the
   * received side, or all of that side. */
  enum { NOT_IN_PLACE, OWN_BLOCK_STAYS, OWN_BLOCK_IS_SENT, BLOCKS_ARE_EXCHANGED } in_place;
};

void fit_sides(struct series *series, struct exchange *exchange);

#pragma GCC visibility pop

#endif
