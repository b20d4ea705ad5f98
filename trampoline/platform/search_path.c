#include "search_path.h"

#include "../support/memory.h"
#include "../support/text.h"
#include "dynamic_linker.h"
#include "library_search.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

static Dl_serinfo *search_list(void *object) {
  Dl_serinfo measure;
  dlinfo(object, RTLD_DI_SERINFOSIZE, &measure);
  Dl_serinfo *list = resized_or_exit(NULL, sizeof *list + measure.dls_size);
  *list = measure;
  dlinfo(object, RTLD_DI_SERINFO, list);
  return list;
}

/* Null if glibc would pass over what is there. Any other fault is dlopen's to report. */
static char *library_in(const char *directory, const char *file) {
  char *path = text_format("%s/%s", directory, file);
  struct elf_file candidate = elf_file_open(path);
  bool passed_over =
      candidate.state == ELF_FILE_UNREADABLE || candidate.state == ELF_FILE_OTHER_MACHINE;
  elf_file_close(&candidate);
  if (!passed_over) return path;
  free(path);
  return NULL;
}

static char *search_run_path(const char *file, struct link_map *caller) {
  Dl_serinfo *own = search_list(caller);
  /* The end that the list shares with libc's is left to dlopen, which tries ld.so.cache too. */
  Dl_serinfo *common = search_list(system_dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD));
  const Dl_serpath *directories = own->dls_serpath;
  const Dl_serpath *common_directories = common->dls_serpath;
  size_t count = own->dls_cnt;
  for (size_t left = common->dls_cnt; count > 0 && left > 0; count--, left--)
    if (strcmp(directories[count - 1].dls_name, common_directories[left - 1].dls_name) != 0) break;

  char *path = NULL;
  for (size_t i = 0; i < count && !path; i++) path = library_in(directories[i].dls_name, file);
  free(common);
  free(own);
  return path;
}

char *locate_for_caller(const char *file, const void *caller) {
  const char *slash = strchr(file, '/');
  if (slash && !text_starts_with(file, "$ORIGIN/") && !text_starts_with(file, "${ORIGIN}/"))
    return NULL;
  Dl_info symbol;
  struct link_map *map = NULL;
  if (!dladdr1(caller, &symbol, (void **)&map, RTLD_DL_LINKMAP) || !*map->l_name) return NULL;
  if (slash) {
    char origin[PATH_MAX];
    return dlinfo(map, RTLD_DI_ORIGIN, origin) == 0 ? text_format("%s%s", origin, slash) : NULL;
  }
  void *loaded = system_dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
  if (!loaded) return search_run_path(file, map);
  dlclose(loaded); /* a loaded library of that name wins over any search */
  return NULL;
}

char *locate_needed(const char *path, bool (*wanted)(const char *name)) {
  struct elf_file file = elf_file_open(path);
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(&file, i)) && !wanted(basename(name));) i++;
  struct search_scope scope = scope_of(&file, path, NULL);
  char *found = !name ? NULL : *name == '/' ? text_copy(name) : find_library(name, &scope);
  scope_free(&scope);
  elf_file_close(&file);
  return found;
}
