/* A hash table from a word to a record that contains its own entry. Adding never fails, and every
 * operation takes constant time on average. The user locks it. */
#ifndef RUNTIME_HANDLE_MAP_H
#define RUNTIME_HANDLE_MAP_H

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/* Make it the record's first member, and cast. */
struct map_entry {
  struct map_entry *next;
  uintptr_t key;
};

/* All zeros is an empty one. */
struct handle_map {
  struct map_entry **buckets; /* null while `first_bucket` serves */
  struct map_entry *first_bucket;
  unsigned bucket_bits;
  size_t count;
};

struct map_entry *map_find(struct handle_map *map, uintptr_t key);
/* The map must not have the entry's key yet. */
void map_add(struct handle_map *map, struct map_entry *entry);
/* Does nothing if this very entry is not in the map. */
void map_remove(struct handle_map *map, const struct map_entry *entry);

#pragma GCC visibility pop

#endif
