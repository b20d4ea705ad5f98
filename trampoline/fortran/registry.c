#include "registry.h"

#include <pthread.h>
#include <stdlib.h>

struct pair {
  struct map_entry entry;
  void *value;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct pair *find_pair(struct registry *registry, intptr_t key) {
  return (struct pair *)map_find(&registry->map, (uintptr_t)key);
}

void *registry_find(struct registry *registry, intptr_t key) {
  pthread_mutex_lock(&lock);
  const struct pair *pair = find_pair(registry, key);
  void *value = pair ? pair->value : NULL;
  pthread_mutex_unlock(&lock);
  return value;
}

void *registry_take(struct registry *registry, intptr_t key) {
  pthread_mutex_lock(&lock);
  struct pair *pair = find_pair(registry, key);
  if (pair) map_remove(&registry->map, &pair->entry);
  pthread_mutex_unlock(&lock);
  void *value = pair ? pair->value : NULL;
  free(pair);
  return value;
}

void *registry_add(struct registry *registry, intptr_t key, void *value) {
  pthread_mutex_lock(&lock);
  struct pair *pair = find_pair(registry, key);
  if (!pair && (pair = malloc(sizeof *pair))) {
    *pair = (struct pair){{.key = (uintptr_t)key}, value};
    map_add(&registry->map, &pair->entry);
  }
  void *present = pair ? pair->value : NULL;
  pthread_mutex_unlock(&lock);
  return present;
}
