/* The module that `mpitrampoline run` puts in LD_AUDIT. The dynamic linker asks it about each
 * library that it is to search for, and shows it each that it has mapped, before any of its code
 * runs. The module has a C library of its own, and the program never sees its symbols. */
#include "loaded.h"
#include "route.h"
#include "spawned_children.h"
#include "trampoline/platform/auditing.h"
#include "trampoline/support/text.h"

#include <link.h>
#include <mpitrampoline-wrapper.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

/* Of the object that the last search was for. */
static enum side requested_side;
static bool trampoline_is_loaded;

EXPORTED unsigned la_version(unsigned version) {
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* Sanitizers and UCX call dlopen for everyone, so only the name tells whose request it is. The
 * trampoline asks by path for the vendor's libraries and for Open MPI's plug-ins. */
static enum side side_of_request(uintptr_t requester, const char *request) {
  if (!forwards_dlopen(requester)) return side_of(requester);
  const char *name = basename(request);
  bool is_vendors =
      name != request && (text_starts_with(name, "libmpi") || text_starts_with(name, "mca_"));
  return trampoline_is_loaded && is_vendors ? TRAMPOLINE_SIDE : PROGRAM_SIDE;
}

EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
  static char *stand_in; /* the dynamic linker has copied it by the next search */
  if (flag != LA_SER_ORIG) return (char *)name;
  requested_side = side_of_request(*cookie, name);
  if (requested_side == TRAMPOLINE_SIDE) return (char *)name;
  follow_program_environment();
  free(stand_in);
  stand_in = stand_in_for(name);
  if (stand_in) requested_side = SERVING_SIDE;
  return stand_in ? stand_in : (char *)name;
}

/* These begin the trampoline's side, whoever seemed to ask for them. */
static enum side side_of_new(const struct dependency *object) {
  const char *soname = elf_file_soname(&object->file);
  bool is_wrapper = elf_file_defines(&object->file, MPT_WRAPPER_SYMBOL, NULL);
  if (is_wrapper) spawn_with_wrapper(object->path);
  bool is_forerunner = text_starts_with(object->path, "/proc/") && !soname;
  bool is_trampoline = soname && strcmp(soname, TRAMPOLINE_SONAME) == 0;
  trampoline_is_loaded |= is_trampoline;
  return is_wrapper || is_forerunner || is_trampoline ? TRAMPOLINE_SIDE : requested_side;
}

static void examine(const struct dependency *object, const struct link_map *map,
                    uintptr_t identity) {
  find_program_environment(&object->file, map->l_addr);
  follow_program_environment();
  if (!program_has_started() && *map->l_name) make_room_for_thread_storage(&object->file);

  enum side side = side_of_new(object);
  loaded_add(identity, object, side);
  if (side == PROGRAM_SIDE) admit_program_object(object, !*map->l_name);
  if (side == SERVING_SIDE) admit_serving_library(object);
  if (side != PROGRAM_SIDE) cover_spawned_children(&object->file, map->l_addr);
}

EXPORTED unsigned la_objopen(struct link_map *map, Lmid_t lmid, uintptr_t *cookie) {
  (void)lmid;
  char *path = *map->l_name ? text_copy(map->l_name) : main_program_path();
  struct dependency *object = NULL;
  if (path && strchr(path, '/')) examine(dependency_add(&object, "", path), map, *cookie);
  dependencies_free(object);
  free(path);
  return 0; /* no call passes through this module */
}

EXPORTED unsigned la_objclose(uintptr_t *cookie) {
  loaded_remove(*cookie);
  return 0;
}

EXPORTED void la_activity(uintptr_t *cookie, unsigned flag) {
  (void)cookie;
  if (flag == LA_ACT_CONSISTENT) load_has_ended();
}
