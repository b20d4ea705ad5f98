/* What /proc tells of the processes above this one. */
#ifndef TRAMPOLINE_PROCESS_H
#define TRAMPOLINE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* 0 if the process has no parent that we may see. */
pid_t process_parent(pid_t process);
/* The real path of its executable, for the caller to free, or null. */
char *process_executable(pid_t process);
/* Whether it has loaded an MPI library. */
bool process_uses_mpi(pid_t process);

#endif
