/* Puts the request layer of the runtime on the stack. It sleeps until a request is owned. */
#ifndef WRAPPER_OWNED_REQUESTS_H
#define WRAPPER_OWNED_REQUESTS_H

#include "../vendor/own_errors.h"
#include "trampoline/runtime/request_layer.h"

#pragma GCC visibility push(hidden)

void own_requests(void);

/* As call_end, for the beginning of a split collective: the file keeps the call's memory. */
int call_end_on_file(struct call *call, int code, MPI_File file);

#pragma GCC visibility pop

#endif
