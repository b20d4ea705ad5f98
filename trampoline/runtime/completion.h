/* The wait, test and get-status functions, for requests of which at least one is owned. */
#ifndef RUNTIME_COMPLETION_H
#define RUNTIME_COMPLETION_H

#include "request_record.h"

#pragma GCC visibility push(hidden)

enum mode { WAIT, TEST, INSPECT };

int complete_one(const char *function, enum mode mode, const MPI_Request *request, int *flag,
                 MPI_Status *status);
int complete_any(const char *function, enum mode mode, int count, const MPI_Request requests[],
                 int *index, int *flag, MPI_Status *status);
int complete_all(const char *function, enum mode mode, int count, const MPI_Request requests[],
                 int *flag, MPI_Status *statuses);
int complete_some(const char *function, enum mode mode, int count, const MPI_Request requests[],
                  int *done, int indices[], MPI_Status *statuses);

#pragma GCC visibility pop

#endif
