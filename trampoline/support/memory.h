#ifndef TRAMPOLINE_MEMORY_H
#define TRAMPOLINE_MEMORY_H

#include <stddef.h>

/* realloc, which may start from null. No memory ends the process. */
void *resized_or_exit(void *block, size_t size);

#endif
