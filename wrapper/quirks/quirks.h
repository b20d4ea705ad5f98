/* Mends for what a vendor gets wrong. A quirk is one function here and one line in quirks.c, which
 * alone says who needs it.
 *
 * Each runs once, while the wrapper is bound: in one thread, before MPI_Init and before any other
 * layer. So it must not call MPI then. It amends a function, or withdraws it for a later layer to
 * provide. Its amendments may run in any thread, and call `below`, `vendor` or `mpi`. */
#ifndef WRAPPER_QUIRKS_H
#define WRAPPER_QUIRKS_H

#include "../vendor/own_errors.h"
#include "trampoline/runtime/request_layer.h"

#pragma GCC visibility push(hidden)

void mend_quirks(void);

/* mpich.c, mpich_packing.c, mpich_requests.c, mpich_sessions.c */
void accept_unread_send_buffers(void);
void align_allocated_windows(void);
void withdraw_errors_abort(void);
void withdraw_sendrecv(void);
void withdraw_persistent_collectives(void);
void test_file_requests_singly(void);
void pack_from_bottom(void);
void test_new_requests_singly(void);
void expect_hidden_failures(void);
void raise_on_sessions(void);

/* mpich_large_counts.c */
void withdraw_large_constructors(void);
void withdraw_large_file_access(void);
void withdraw_large_one_sided(void);
void withdraw_large_allgatherv(void);

/* open_mpi.c, open_mpi_spawn.c */
/* Generated. Open MPI 4.1's persistent collectives hold no reference to their handles. */
void keep_persistent_arguments(void);
void find_bound_markers(void);
void withdraw_partitioned(void);
void complete_null_status(void);
void split_intercommunicators(void);
void accept_empty_neighborhoods(void);
void pass_wrapper_to_children(const char *info_key);

/* older_header.c */
void add_mpich_4_constants(void);
void withdraw_sessions(void);
void withdraw_buffers(void);
void withdraw_tool_events(void);

/* older_rules.c, shared_query.c */
void name_null_handles(void);
void name_missing_datatypes(void);
void keep_environment_info(void);
void query_unshared_windows(void);

#pragma GCC visibility pop

#endif
