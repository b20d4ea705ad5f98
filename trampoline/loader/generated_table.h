/* What the generated entry points and the hand-written loader know of each other. */
#ifndef TRAMPOLINE_GENERATED_TABLE_H
#define TRAMPOLINE_GENERATED_TABLE_H

#include <mpitrampoline-wrapper.h>

/* Generated, in generated/table.c. */

/* Every entry point jumps through its slot: first come those of PMPI_, then those of MPI_. Only
 * table.h changes one. */
extern mpt_address mpitrampoline_table[];
/* The function of each slot, in strcmp order. */
extern const char *const trampoline_slot_names[];
extern const size_t trampoline_slot_count;

struct trampoline_slot_state {
  mpt_address wrapper_function;    /* null until a wrapper gives one */
  mpt_address *behind_first_front; /* null unless the slot was interposed */
  mpt_address tool;                /* where MPI_X leads, if not where PMPI_X does */
};
extern struct trampoline_slot_state trampoline_slot_states[];

struct trampoline_global {
  const char *name;
  void *address; /* of the exported global, so it follows a copy relocation */
  size_t size;   /* a pointer's, or an int's for MPI_KEYVAL_INVALID */
};
/* In strcmp order. Until they are filled, the globals hold the standard ABI's values. */
extern const struct trampoline_global trampoline_globals[];
extern const size_t trampoline_global_count;

/* Hand-written. A slot starts as a stub that calls these two. */

/* Loads the wrapper if that was put off, or ends the process if there is none. Returns the
 * wrapper's function for the slot, or null. */
mpt_address trampoline_bind_slot(size_t slot);
/* The error code of a call whose slot stays unbound. */
int trampoline_unbound_error(size_t slot, enum mpt_object kind, uintptr_t object);

#endif
