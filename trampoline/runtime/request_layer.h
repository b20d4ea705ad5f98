/* The request layer: the one owner of whatever a request needs until it completes.
 *
 * An owned request is of one of two sorts. A kept one is the handle of the MPI below, with the
 * blocks of the call that made it; call_end sees to that. A compound one has a handle of its own
 * that stands for several requests below, its parts. Other requests pass through. */
#ifndef RUNTIME_REQUEST_LAYER_H
#define RUNTIME_REQUEST_LAYER_H

#include "call.h"

#pragma GCC visibility push(hidden)

/* Every function that takes requests of any sort: its name and parameters. */
#define EACH_REQUEST_FUNCTION(X)                                                                   \
  X(Cancel, (MPI_Request *))                                                                       \
  X(Request_free, (MPI_Request *))                                                                 \
  X(Start, (MPI_Request *))                                                                        \
  X(Startall, (int, MPI_Request[]))                                                                \
  X(Wait, (MPI_Request *, MPI_Status *))                                                           \
  X(Test, (MPI_Request *, int *, MPI_Status *))                                                    \
  X(Request_get_status, (MPI_Request, int *, MPI_Status *))                                        \
  X(Waitany, (int, MPI_Request[], int *, MPI_Status *))                                            \
  X(Testany, (int, MPI_Request[], int *, int *, MPI_Status *))                                     \
  X(Request_get_status_any, (int, const MPI_Request[], int *, int *, MPI_Status *))                \
  X(Waitall, (int, MPI_Request[], MPI_Status *))                                                   \
  X(Testall, (int, MPI_Request[], int *, MPI_Status *))                                            \
  X(Request_get_status_all, (int, const MPI_Request[], int *, MPI_Status *))                       \
  X(Waitsome, (int, MPI_Request[], int *, int[], MPI_Status *))                                    \
  X(Testsome, (int, MPI_Request[], int *, int[], MPI_Status *))                                    \
  X(Request_get_status_some, (int, const MPI_Request[], int *, int[], MPI_Status *))

/* The layer itself is owned_Wait and so on. Its user fills `below_requests`. */
#define DECLARE_OWNED(Name, parameters) int owned_##Name parameters;
EACH_REQUEST_FUNCTION(DECLARE_OWNED)

#define REQUEST_MEMBER(Name, parameters) int(*Name) parameters;
extern struct request_functions { EACH_REQUEST_FUNCTION(REQUEST_MEMBER) } below_requests;

/* The bytes of a persistent request's newest block that has these hooks, or null. */
void *find_request_block(MPI_Request request, const struct block_hooks *hooks);

/* As call_end, for a request that the program never sees. It runs on by itself. */
int call_end_unattended(struct call *call, int code, const MPI_Request *request);
/* Frees some of those that have ended. */
void tend_unattended(void);
/* When MPI ends: waits for those, and gives up the ones that the program freed. */
void settle_unattended_requests(void);

struct compound;

/* Each may be null. Only `start` raises errors. */
struct compound_rules {
  /* In place of starting each part. */
  int (*start)(struct compound *compound);
  /* Whether the parts can be tested yet. While it says no, it must make progress. */
  bool (*is_posted)(struct compound *compound);
  /* Once all parts have completed. It may change the status and the error. */
  void (*finish)(struct compound *compound);
  /* In place of cancelling each part. */
  int (*cancel)(struct compound *compound);
};

struct compound {
  const struct compound_rules *rules;
  void *state;
  /* They progress by themselves. Null ones count as complete; others are freed with the whole. */
  MPI_Request *parts;
  int part_count;
  MPI_Status status; /* the first part's */
  int error;         /* of the first part that failed, which has raised it */
  /* Its last part is a persistent request that is not owned, and whose handle it takes. */
  bool borrows_handle;
  bool is_alone; /* and that is all: it has no other part, and no rules */
  /* Unless 0: a call on all of an array advances those with the same value one after the other. */
  uintptr_t queue;
};

/* A compound in the call's memory, with null parts. Null after an error. */
struct compound *call_add_compound(struct call *call, const struct compound_rules *rules,
                                   int part_count, size_t state_size);
/* Ends the call and gives the compound a handle. Unless it is persistent, it is started. */
int call_end_compound(struct call *call, struct compound *compound, MPI_Request *request);

/* True if the active compound has completed, and else what `ask` says under its lock. */
bool inspect_compound(struct compound *compound, bool (*ask)(struct compound *, int), int number);

/* The `start` of a compound whose parts have begun. */
int leave_parts_running(struct compound *compound);

/* The compound behind a handle if it has these rules, else null. */
struct compound *find_compound(MPI_Request request, const struct compound_rules *rules,
                               bool *active);

#pragma GCC visibility pop

#endif
