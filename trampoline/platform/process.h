/* What /proc tells of this process and those above it. */
#ifndef TRAMPOLINE_PROCESS_H
#define TRAMPOLINE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* This process's number in /proc, or 0. It is not getpid() where /proc belongs to an outer PID
 * namespace. */
pid_t process_self(void);
/* 0 if the process has no parent that we may see. */
pid_t process_parent(pid_t process);
/* The real path of its executable, for the caller to free, or null. */
char *process_executable(pid_t process);
/* The argument that follows this one on its command line, for the caller to free, or null. */
char *process_option(pid_t process, const char *option);
/* Whether it has loaded an MPI library. */
bool process_uses_mpi(pid_t process);

/* realpath(path, NULL), with one system call that names the path instead of one for each part. */
char *path_without_links(const char *path);

#endif
