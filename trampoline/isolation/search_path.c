/* dlopen searches the run path of the object that calls it, which is the trampoline once the
 * vendor's call is redirected. This does that search for the vendor. */
#include "../choice/text.h"
#include "../report.h"
#include "internal.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Dl_serinfo *search_list(void *object) {
  Dl_serinfo measure;
  dlinfo(object, RTLD_DI_SERINFOSIZE, &measure);
  Dl_serinfo *list = malloc(sizeof *list + measure.dls_size);
  if (!list) report_fatal("out of memory while opening a library");
  *list = measure;
  dlinfo(object, RTLD_DI_SERINFO, list);
  return list;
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
  for (size_t i = 0; i < count && !path; i++) {
    path = text_format("%s/%s", directories[i].dls_name, file);
    if (access(path, R_OK) != 0) {
      free(path);
      path = NULL;
    }
  }
  free(common);
  free(own);
  return path;
}

static const char *after_origin(const char *file) {
  static const char *const spellings[] = {"$ORIGIN/", "${ORIGIN}/"};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
    if (strncmp(file, spellings[i], strlen(spellings[i])) == 0) return file + strlen(spellings[i]);
  return NULL;
}

char *locate_for_caller(const char *file, const void *caller) {
  const char *relative = after_origin(file);
  if (!relative && strchr(file, '/')) return NULL;
  struct link_map *map = elf_map_at(caller);
  if (!map || !*map->l_name) return NULL;
  if (relative) {
    char origin[PATH_MAX];
    return dlinfo(map, RTLD_DI_ORIGIN, origin) == 0 ? text_format("%s/%s", origin, relative) : NULL;
  }
  void *loaded = system_dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
  if (!loaded) return search_run_path(file, map);
  dlclose(loaded); /* a loaded library of that name wins over any search */
  return NULL;
}
