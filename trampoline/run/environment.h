/* The environment in which a program built for another MPI gets the chosen one. */
#ifndef TRAMPOLINE_ENVIRONMENT_H
#define TRAMPOLINE_ENVIRONMENT_H

/* The path of the mpitrampoline command, where the launcher does not have this environment. */
#define RUNNER_VARIABLE "MPITRAMPOLINE_INTERNAL_RUNNER"

/* Adds the audit module to LD_AUDIT, for all that this process goes on to start. */
void enable_audit_module(void);

/* For the audit module, before the program of this process is loaded. Some need other settings. */
void prepare_for_program(const char *path);

#endif
