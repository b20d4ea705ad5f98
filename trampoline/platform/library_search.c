#include "library_search.h"

#include "trampoline/support/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *with_origin(const char *list, const char *origin) {
  char *done = text_copy("");
  for (const char *dollar = NULL; (dollar = strchr(list, '$'));) {
    const char *token = text_starts_with(dollar, "${ORIGIN}") ? "${ORIGIN}"
                        : text_starts_with(dollar, "$ORIGIN") ? "$ORIGIN"
                                                              : "$";
    char *longer =
        text_format("%s%.*s%s", done, (int)(dollar - list), list, token[1] ? origin : token);
    free(done);
    done = longer;
    list = dollar + strlen(token);
  }
  char *whole = text_format("%s%s", done, list);
  free(done);
  return whole;
}

struct search_scope scope_of(const struct elf_file *file, const char *path,
                             const struct search_scope *parent) {
  const char *list = elf_file_run_path(file), *above = parent ? parent->inherited : "";
  if (!list) return (struct search_scope){text_copy(above), NULL};
  char *origin = text_directory(path), *own = with_origin(list, origin);
  free(origin);
  if (elf_file_number(file, DT_RUNPATH)) return (struct search_scope){text_copy(above), own};
  char *inherited = text_format("%s%s%s", own, *above ? ":" : "", above);
  free(own);
  return (struct search_scope){inherited, NULL};
}

void scope_free(struct search_scope *scope) {
  free(scope->inherited);
  free(scope->own);
  *scope = (struct search_scope){0};
}

/* Frees the path unless the dynamic linker would take that file. */
static char *if_suitable(char *path) {
  struct elf_file file = elf_file_open(path);
  const bool passed_over =
      file.state == ELF_FILE_UNREADABLE || file.state == ELF_FILE_OTHER_MACHINE;
  elf_file_close(&file);
  if (!passed_over) return path;
  free(path);
  return NULL;
}

static char *find_in_list(const char *name, const char *list) {
  if (!list || !*list) return NULL;
  char *copy = text_copy(list), *found = NULL;
  for (char *rest = copy; rest && !found;) {
    const char *folder = strsep(&rest, ":");
    found = if_suitable(text_format("%s/%s", *folder ? folder : ".", name));
  }
  free(copy);
  return found;
}

#define CACHE_MAGIC "glibc-ld.so.cache1.1"

struct cache_head {
  char magic[sizeof CACHE_MAGIC - 1];
  uint32_t entry_count, rest[6];
};

/* The strings count from the head. */
struct cache_entry {
  uint32_t flags, name, path, kernel;
  uint64_t hardware;
};

static char *find_in_cache(const char *name) {
  static struct elf_file cache; /* it is no ELF file, but is mapped all the same */
  if (!cache.bytes) cache = elf_file_open("/etc/ld.so.cache");
  const char *start =
      cache.bytes ? memmem(cache.bytes, cache.size, CACHE_MAGIC, strlen(CACHE_MAGIC)) : NULL;
  const size_t size = start ? cache.size - (size_t)(start - cache.bytes) : 0;
  struct cache_head head;
  struct cache_entry entry;
  if (size < sizeof head) return NULL;
  memcpy(&head, start, sizeof head);
  char *found = NULL;
  for (size_t i = 0; !found && i < head.entry_count && i < (size - sizeof head) / sizeof entry;
       i++) {
    memcpy(&entry, start + sizeof head + i * sizeof entry, sizeof entry);
    if (!entry.hardware && entry.name < size && entry.path < size &&
        strncmp(start + entry.name, name, size - entry.name) == 0)
      found = if_suitable(text_format("%.*s", (int)(size - entry.path), start + entry.path));
  }
  return found;
}

char *find_library(const char *name, const struct search_scope *scope) {
  if (strchr(name, '/')) return if_suitable(text_copy(name));
  char *found = scope->own ? NULL : find_in_list(name, scope->inherited);
  if (!found) found = find_in_list(name, getenv("LD_LIBRARY_PATH"));
  if (!found) found = find_in_list(name, scope->own);
  if (!found) found = find_in_cache(name);
  return found ? found : find_in_list(name, "/lib64:/usr/lib64:/lib:/usr/lib");
}

bool is_same_file(const char *first_path, const char *second_path) {
  struct stat first, second;
  if (!first_path || !second_path) return false;
  return strcmp(first_path, second_path) == 0 ||
         (stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
          first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}
