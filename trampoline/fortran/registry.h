/* A thread-safe map from integers to pointers that are not null. */
#ifndef FORTRAN_REGISTRY_H
#define FORTRAN_REGISTRY_H

#include "trampoline/runtime/handle_map.h"

/* All zeros is an empty one. */
struct registry {
  struct handle_map map;
};

void *registry_find(struct registry *registry, intptr_t key);
void *registry_take(struct registry *registry, intptr_t key);
/* Returns what the key has now, which is an earlier value if it had one. Null means no memory. */
void *registry_add(struct registry *registry, intptr_t key, void *value);

#endif
