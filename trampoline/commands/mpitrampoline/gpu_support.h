#ifndef TRAMPOLINE_GPU_SUPPORT_H
#define TRAMPOLINE_GPU_SUPPORT_H

#include <mpitrampoline-wrapper.h>

/* The vendor's answers to the MPIX_Query functions, as one line for the caller to free. */
char *describe_gpu_support(const struct mpt_binding *binding);

#endif
