#include "dependencies.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

struct dependency *dependency_add(struct dependency **list, const char *name, const char *path,
                                  const struct search_scope *parent) {
  while (*list) list = &(*list)->next;
  struct dependency *added = *list = resized_or_exit(NULL, sizeof **list);
  *added = (struct dependency){.name = text_copy(name), .path = text_copy(path)};
  if (*path) added->file = elf_file_open(path);
  added->scope = scope_of(&added->file, path, parent);
  return added;
}

struct dependency *dependency_find(struct dependency **list, const char *name,
                                   const struct search_scope *scope) {
  for (const struct dependency *at = *list; at; at = at->next)
    if (strcmp(at->name, name) == 0) return NULL;
  char *path = find_library(name, scope);
  struct dependency *added = dependency_add(list, name, path ? path : "", scope);
  free(path);
  return added;
}

void dependencies_free(struct dependency *list) {
  while (list) {
    struct dependency *next = list->next;
    elf_file_close(&list->file);
    scope_free(&list->scope);
    free(list->name);
    free(list->path);
    free(list);
    list = next;
  }
}

bool is_only_traced(void) { return getenv("LD_TRACE_LOADED_OBJECTS"); }
