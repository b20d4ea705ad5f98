/* What the wrapper remembers of a communicator. Any thread may ask. */
#ifndef WRAPPER_COMMUNICATORS_H
#define WRAPPER_COMMUNICATORS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* An attribute of the communicator, which lasts while it is held. */
struct comm_record {
  MPI_Comm _Atomic comm;  /* null once the program has freed it */
  uint64_t name;          /* on the hidden world; the same in all its members, or 0 */
  _Atomic uint64_t heirs; /* how many communicators were made from it */
  _Atomic int holders;
  int *transfer_counts;  /* for vector_sides.c */
  void *opened_channels; /* a tree, for channels.c */
  unsigned flat_count;   /* for flat_plans.c */
};

int add_comm_record(const char *function, MPI_Comm comm, uint64_t name);
/* 0 if it has none. */
uint64_t name_of_comm(MPI_Comm comm);
/* The name of the next communicator that all members make from this one, or 0. */
uint64_t next_heir(MPI_Comm comm);

/* Held as long as the call's memory. Null after an error. */
struct comm_record *hold_comm(struct call *call, MPI_Comm comm);
/* The vendor's own object likewise. */
void keep_comm(struct call *call, MPI_Comm comm);

/* Raises there what has happened on a communicator of our own, and returns the code. */
int raise_on_comm(const struct comm_record *record, int code);

/* A hash of the two, never 0. */
uint64_t mix_names(uint64_t name, uint64_t number);

#pragma GCC visibility pop

#endif
