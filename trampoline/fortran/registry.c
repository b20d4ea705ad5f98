#include "registry.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

struct pair {
  intptr_t key;
  void *value;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int by_key(const void *a, const void *b) {
  const struct pair *first = a, *second = b;
  return (first->key > second->key) - (first->key < second->key);
}

static struct pair *find_entry(struct registry *registry, intptr_t key) {
  struct pair **node = tfind(&(struct pair){.key = key}, &registry->root, by_key);
  return node ? *node : NULL;
}

void *registry_find(struct registry *registry, intptr_t key) {
  pthread_mutex_lock(&lock);
  const struct pair *entry = find_entry(registry, key);
  void *value = entry ? entry->value : NULL;
  pthread_mutex_unlock(&lock);
  return value;
}

void *registry_take(struct registry *registry, intptr_t key) {
  pthread_mutex_lock(&lock);
  struct pair *entry = find_entry(registry, key);
  void *value = entry ? entry->value : NULL;
  if (entry) {
    tdelete(entry, &registry->root, by_key);
    registry->size--;
  }
  pthread_mutex_unlock(&lock);
  free(entry);
  return value;
}

void *registry_add(struct registry *registry, intptr_t key, void *value) {
  struct pair *entry = malloc(sizeof *entry);
  if (!entry) return NULL;
  *entry = (struct pair){key, value};
  pthread_mutex_lock(&lock);
  struct pair **node = tsearch(entry, &registry->root, by_key);
  void *present = node ? (*node)->value : NULL;
  if (node && *node == entry)
    registry->size++;
  else
    free(entry);
  pthread_mutex_unlock(&lock);
  return present;
}
