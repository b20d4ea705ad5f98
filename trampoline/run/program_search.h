#ifndef TRAMPOLINE_RUN_PROGRAM_SEARCH_H
#define TRAMPOLINE_RUN_PROGRAM_SEARCH_H

/* The executable file that a launcher would start for a name, for the caller to free, or null. A
 * name without a slash is looked for in `first_directories`, in PATH, and in `working_directory`.
 * Either may be null. The path is as seen from this process's own working directory. */
char *find_program(const char *name, const char *first_directories, const char *working_directory);

#endif
