/* The module that `mpitrampoline run` puts in LD_AUDIT. The dynamic linker asks it about each
 * library that it is to search for, and shows it each that it has mapped, before any of its code
 * runs. The module has a C library of its own, and the program never sees its symbols. */
#include "loaded.h"
#include "route.h"
#include "spawn.h"
#include "trampoline/common/text.h"
#include "trampoline/platform/auditing.h"

#include <link.h>
#include <mpitrampoline-wrapper.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* Of the object that the last search was for. */
static enum side requested_side;
/* The program's `environ`, which setenv moves. */
static char **const *program_environment;

EXPORTED unsigned la_version(unsigned version) {
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as link.h declares it */
EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
  static char *stand_in; /* the dynamic linker has copied it by the next search */
  if (flag != LA_SER_ORIG) return (char *)name;
  requested_side = side_of(*cookie);
  if (requested_side == TRAMPOLINE_SIDE) return (char *)name;
  if (program_environment && *program_environment) environ = *program_environment;
  free(stand_in);
  stand_in = stand_in_for(name);
  if (stand_in) requested_side = SERVING_SIDE;
  return stand_in ? stand_in : (char *)name;
}

/* Where a sanitizer or UCX stands in for dlopen, the request does not come from its true caller. */
static enum side side_of_new(const struct dependency *object) {
  const char *soname = elf_file_soname(&object->file);
  bool is_wrapper = elf_file_defines(&object->file, MPT_WRAPPER_SYMBOL, NULL);
  if (is_wrapper) spawn_with_wrapper(object->path);
  bool is_forerunner = text_starts_with(object->path, "/proc/") && !soname;
  bool is_trampoline = soname && strcmp(soname, TRAMPOLINE_SONAME) == 0;
  return is_wrapper || is_forerunner || is_trampoline ? TRAMPOLINE_SIDE : requested_side;
}

static void examine(const struct dependency *object, const struct link_map *map,
                    uintptr_t identity) {
  struct elf_symbol variable;
  if (!program_environment && elf_file_defines(&object->file, "__environ", &variable))
    program_environment = (char **const *)(map->l_addr + variable.address);
  if (!program_has_started() && *map->l_name) make_room_for_thread_storage(&object->file);

  enum side side = side_of_new(object);
  loaded_add(identity, object->path, side);
  if (side == PROGRAM_SIDE) admit_program_object(object, !*map->l_name);
  if (side == SERVING_SIDE) admit_serving_library(object);
  if (side != PROGRAM_SIDE) cover_spawned_children(&object->file, map->l_addr);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
EXPORTED unsigned la_objopen(struct link_map *map, Lmid_t lmid, uintptr_t *cookie) {
  (void)lmid;
  char *path = *map->l_name ? text_copy(map->l_name) : main_program_path();
  struct dependency *object = NULL;
  if (path && strchr(path, '/')) examine(dependency_add(&object, "", path), map, *cookie);
  dependencies_free(object);
  free(path);
  return 0; /* no call passes through this module */
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
EXPORTED unsigned la_objclose(uintptr_t *cookie) {
  loaded_remove(*cookie);
  return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
EXPORTED void la_activity(uintptr_t *cookie, unsigned flag) {
  (void)cookie;
  if (flag == LA_ACT_CONSISTENT) load_has_ended();
}
