/* How the commands end when they cannot begin. */
#ifndef TRAMPOLINE_EXIT_STATUSES_H
#define TRAMPOLINE_EXIT_STATUSES_H

/* The second and third are as a shell has them. */
enum { EXIT_USAGE = 2, EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127 };

#endif
