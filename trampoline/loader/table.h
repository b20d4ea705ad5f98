/* The table through which every entry point jumps: one slot for each function of mpi-abi.txt, in
 * strcmp order, for PMPI_X. A second half is for MPI_X, and differs only where a tool is loaded.
 * Every change of a slot goes through this module. Any thread may call it at any
 * time, also while others jump through the slots.
 *
 * The functions named mpitrampoline_* are exported for the project's other libraries, which must
 * be linked with -z nodelete: the addresses that they hand over are kept for good. */
#ifndef TRAMPOLINE_TABLE_H
#define TRAMPOLINE_TABLE_H

#include <mpitrampoline-wrapper.h>

/* Fills `copy` with the table, and repeats every later change in it. A jump through a library's
 * own copy saves the load of the table's address. `slot_count` must be the trampoline's. */
void mpitrampoline_mirror_table(mpt_address copy[], size_t slot_count);

/* Leads MPI_X and PMPI_X to `front`, given the name "MPI_X". Before that, *behind is set to what
 * they led to: the wrapper's function, which it then follows through every change, or an earlier
 * front. So load it atomically for each call. Interpose each front once. */
void mpitrampoline_interpose(const char *function, mpt_address front, mpt_address *behind);

/* `follow` is told the wrapper's direct mode, or null, now and at each change, under the table's
 * lock. There is one follower in a process. */
void mpitrampoline_follow_direct_mode(void (*follow)(const struct mpt_direct *mode));
/* The `set_direct_mode` of struct mpt_host. */
void table_set_direct_mode(const struct mpt_direct *mode);

/* trampoline_slot_count if there is no such function. */
size_t find_slot(const char *function);
/* Leads MPI_X alone to a tool's function. The second is null without one. */
void table_set_tool(size_t slot, mpt_address function);
mpt_address table_tool(size_t slot);

/* Takes the wrapper's functions, except those that it has already rebound. */
void table_bind(const struct mpt_binding *binding);
/* The `rebind` of struct mpt_host. */
void table_rebind(const char *function, mpt_address address);
/* The wrapper's function, behind any front. Null if there is no wrapper yet, or it lacks it. */
mpt_address table_wrapper_function(size_t slot);

#endif
