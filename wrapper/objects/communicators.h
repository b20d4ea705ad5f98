/* A hidden copy of MPI_COMM_WORLD, for messages that must never match the program's receives, and a
 * name for each of the program's communicators, which tells those messages apart. */
#ifndef WRAPPER_COMMUNICATORS_H
#define WRAPPER_COMMUNICATORS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* Does nothing for a vendor that has partitioned communication, large counts and sessions. */
void name_communicators(void);

/* Its errors are returned. It exists wherever a communicator has a name. */
extern MPI_Comm hidden_world;
extern bool has_hidden_world;
/* Half of MPI_TAG_UB. The tags above it are for provided/group_constructors.c. */
extern int hidden_tag_limit;

/* An attribute of the communicator, which lasts while it is held. */
struct comm_record {
  MPI_Comm _Atomic comm;  /* null once the program has freed it */
  uint64_t name;          /* the same in all its members; 0 if it has none */
  _Atomic uint64_t heirs; /* how many communicators were made from it */
  _Atomic int holders;
  int *transfer_counts; /* for provided/vector_sides.c */
};

/* 0 if it has none. */
uint64_t name_of_comm(MPI_Comm comm);
/* Held as long as the call's memory. Null after an error. */
struct comm_record *hold_comm(struct call *call, MPI_Comm comm);
/* Raises there what has happened on a communicator of our own, and returns the code. */
int raise_on_comm(const struct comm_record *record, int code);

/* The rank in MPI_COMM_WORLD of a peer, which on an intercommunicator is in the remote group. */
int world_rank_of(struct call *call, MPI_Comm comm, int peer);

/* A hash of the two, never 0. */
uint64_t mix_names(uint64_t name, uint64_t number);

#pragma GCC visibility pop

#endif
