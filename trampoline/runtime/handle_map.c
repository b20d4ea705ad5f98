#include "handle_map.h"

#include <stdlib.h>

enum { GROWTH_BITS = 2, FIRST_BUCKET_LOAD = 4 };

static struct map_entry **bucket_of(struct handle_map *map, uintptr_t key) {
  if (!map->buckets) return &map->first_bucket;
  return &map->buckets[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - map->bucket_bits)];
}

static void link_entry(struct handle_map *map, struct map_entry *entry) {
  struct map_entry **bucket = bucket_of(map, entry->key);
  entry->next = *bucket;
  *bucket = entry;
}

/* Without memory the chains only get longer. */
static void grow(struct handle_map *map) {
  struct handle_map larger = {.bucket_bits = map->bucket_bits + GROWTH_BITS, .count = map->count};
  larger.buckets = calloc((size_t)1 << larger.bucket_bits, sizeof(struct map_entry *));
  if (!larger.buckets) return;
  struct map_entry **old = map->buckets ? map->buckets : &map->first_bucket;
  for (size_t i = 0; i < (size_t)1 << map->bucket_bits; i++)
    for (struct map_entry *entry = old[i], *next = NULL; entry; entry = next) {
      next = entry->next;
      link_entry(&larger, entry);
    }
  free(map->buckets);
  *map = larger;
}

struct map_entry *map_find(struct handle_map *map, uintptr_t key) {
  struct map_entry *entry = *bucket_of(map, key);
  while (entry && entry->key != key) entry = entry->next;
  return entry;
}

void map_add(struct handle_map *map, struct map_entry *entry) {
  if (map->count >= FIRST_BUCKET_LOAD && map->count >> map->bucket_bits) grow(map);
  link_entry(map, entry);
  map->count++;
}

void map_remove(struct handle_map *map, const struct map_entry *entry) {
  struct map_entry **link = bucket_of(map, entry->key);
  while (*link && *link != entry) link = &(*link)->next;
  if (!*link) return;
  *link = entry->next;
  map->count--;
}
