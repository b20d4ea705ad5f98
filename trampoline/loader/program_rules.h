/* Rules of an older MPI that the program counts on. The library of its interface says so when it is
 * loaded, which may be before or after the wrapper. */
#ifndef TRAMPOLINE_PROGRAM_RULES_H
#define TRAMPOLINE_PROGRAM_RULES_H

/* Errors without an object go to MPI_COMM_WORLD's handler, as before MPI 4. */
__attribute__((visibility("default"))) void mpitrampoline_prefer_world_handler(void);
__attribute__((visibility("default"))) int mpitrampoline_prefers_world_handler(void);

/* Calls the function now, or after the wrapper if this thread is loading it: a wrapper that needs
 * the soname of the program's own library runs that library's constructor early. */
__attribute__((visibility("default"))) void mpitrampoline_after_loading(void (*function)(void));

#endif
