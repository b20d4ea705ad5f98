/* The module that `mpitrampoline run` puts in LD_AUDIT. The dynamic linker asks it about each
 * library that it is to search for, and shows it each that it has mapped, before any of its code
 * runs. The module has a C library of its own, and the program never sees its symbols. */
#include "chosen_vendor.h"
#include "environment.h"
#include "spawned_children.h"
#include "stand_ins.h"
#include "trampoline/choice/choice.h"
#include "trampoline/choice/trap.h"
#include "trampoline/platform/auditing.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <errno.h>
#include <link.h>
#include <mpitrampoline-wrapper.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

static struct route route = {.whole_program = program_after_load};
/* Of the object that the last search was for. */
static enum side requested_side;
static uintptr_t last_requester;
static bool trampoline_is_loaded, wrapper_is_loaded;
/* Where our C library for the program's interface is loaded. */
static uintptr_t serving_base;

EXPORTED unsigned la_version(unsigned version) {
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* Sanitizers and UCX call dlopen for everyone, so only the name tells whose request it is. The
 * trampoline asks by path for the vendor's libraries and for Open MPI's plug-ins. */
static enum side side_of_request(const struct object *requester, const char *request) {
  if (!requester->forwards_dlopen) return requester->side;
  const char *name = basename(request);
  bool is_vendors =
      name != request && (text_starts_with(name, "libmpi") || text_starts_with(name, "mca_"));
  return trampoline_is_loaded && is_vendors ? TRAMPOLINE_SIDE : PROGRAM_SIDE;
}

EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
  static char *stand_in; /* the dynamic linker has copied it by the next search */
  const struct object *requester = loaded_object(flag == LA_SER_ORIG ? *cookie : last_requester);
  if (!requester) requester = main_object();
  if (!requester) return (char *)name;
  if (flag != LA_SER_ORIG) {
    const bool is_for_vendor = route.first_user && requested_side != PROGRAM_SIDE;
    return flag == LA_SER_RUNPATH && is_for_vendor && is_programs_copy(name, requester)
               ? NULL
               : (char *)name;
  }
  follow_program_environment();
  last_requester = requester->identity;
  requested_side = side_of_request(requester, name);
  if (requested_side == TRAMPOLINE_SIDE) return (char *)name;
  free(stand_in);
  stand_in = stand_in_for(&route, name, requester, &requested_side);
  return stand_in ? stand_in : (char *)name;
}

/* These begin the trampoline's side, whoever seemed to ask for them. */
static enum side side_of_new(const struct dependency *object) {
  const char *soname = elf_file_soname(&object->file);
  bool is_wrapper = elf_file_defines(&object->file, MPT_WRAPPER_SYMBOL, NULL);
  if (is_wrapper && !strstr(object->path, "/trampoline-prebuilt/"))
    spawn_with_wrapper(object->path);
  bool is_forerunner = text_starts_with(object->path, "/proc/") && !soname;
  bool is_trampoline = soname && strcmp(soname, TRAMPOLINE_SONAME) == 0;
  trampoline_is_loaded |= is_trampoline;
  wrapper_is_loaded |= is_wrapper || (requested_side == TRAMPOLINE_SIDE && !is_trampoline &&
                                      is_mpi_file(&object->file));
  return is_wrapper || is_forerunner || is_trampoline ? TRAMPOLINE_SIDE : requested_side;
}

static void announce_route(void) {
  const char *because = route.reason ? ", because " : "",
             *reason = route.reason ? route.reason : "";
  if (!route.direct) {
    report_verbose("%s was built for %s: translated%s%s", route.first_user, route.interface->title,
                   because, reason);
    return;
  }
  const struct vendor *vendor = chosen_vendor();
  report_verbose("wrapper: %s (%s)", vendor->wrapper_path, vendor->why_chosen);
  report_verbose("%s was built for %s: served directly by %s%s%s", route.first_user,
                 route.interface->title, vendor->libraries->path, because, reason);
  char *mismatch =
      is_only_traced() ? NULL : launcher_mismatch(vendor->wrapper_path, vendor->interface->family);
  if (mismatch) report_fatal("%s", mismatch);
  disarm_trap();
}

static void admit(const struct dependency *object, enum side side, const struct link_map *map) {
  const bool had_route = route.first_user;
  const struct mpi_library *known = side == SERVING_SIDE ? identify_library(&object->file) : NULL;
  if (side == SERVING_SIDE && !known) known = mpi_library_named(elf_file_soname(&object->file));
  char *obstacle = known ? take_route(&route, known->interface, program_invocation_name)
                   : side == PROGRAM_SIDE ? admit_object(&route, object, !*map->l_name)
                                          : NULL;
  if (obstacle) report_fatal("%s", obstacle);
  if (!had_route && route.first_user) announce_route();
  if (known && known->part == C_PART && !route.direct) serving_base = map->l_addr;
}

/* Opening each of the vendor's many libraries again would burden a shared file system. */
static bool needs_reading(const char *path, const struct object *parent) {
  static const char *const starts[] = {"libmpi", "libucm", NULL};
  const bool is_vendors =
      route.direct ? parent && parent->side == SERVING_SIDE && requested_side == SERVING_SIDE
                   : requested_side == TRAMPOLINE_SIDE && wrapper_is_loaded;
  return !is_vendors || !program_has_started() || text_starts_with_any(basename(path), starts);
}

/* Returns whether the object is a vendor that the program must not see. */
static bool examine(const char *path, const struct link_map *map, uintptr_t identity) {
  const struct object *parent = loaded_object(last_requester);
  struct dependency *object = NULL;
  dependency_add(&object, "", needs_reading(path, parent) ? path : "",
                 parent ? &parent->scope : NULL);
  find_program_environment(&object->file, map->l_addr);
  follow_program_environment();
  if (!*map->l_name) prepare_for_program(path);
  if (!program_has_started() && *map->l_name) make_room_for_thread_storage(&object->file);

  const enum side side = side_of_new(object);
  loaded_add(identity, object, side);
  admit(object, side, map);
  if (side != PROGRAM_SIDE) cover_spawned_children(&object->file, map->l_addr);
  const bool is_hidden = side == TRAMPOLINE_SIDE && serving_base && is_mpi_file(&object->file) &&
                         !elf_file_defines(&object->file, "mpitrampoline_init", NULL);
  dependencies_free(object);
  return is_hidden;
}

EXPORTED unsigned la_objopen(struct link_map *map, Lmid_t lmid, uintptr_t *cookie) {
  (void)lmid;
  char *path = *map->l_name ? text_copy(map->l_name) : main_program_path();
  const bool is_hidden = path && strchr(path, '/') && examine(path, map, *cookie);
  free(path);
  return is_hidden ? LA_FLG_BINDTO : 0; /* no call passes through this module */
}

/* A program's dlsym finds what its own interface has under that name, or nothing. */
EXPORTED uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned index, uintptr_t *user,
                                uintptr_t *definer, unsigned *flags, const char *name) {
  (void)index;
  const struct object *asker = *flags & LA_SYMB_DLSYM ? loaded_object(*user) : NULL;
  const struct object *holder = asker ? loaded_object(*definer) : NULL;
  if (!holder || asker->side != PROGRAM_SIDE || asker->forwards_dlopen ||
      holder->side != TRAMPOLINE_SIDE || !is_vendor_symbol_name(name) ||
      !text_starts_with(basename(holder->path), "libmpi"))
    return symbol->st_value;
  struct elf_symbol ours;
  return elf_file_defines(&route.ours->file, name, &ours) ? serving_base + ours.address : 0;
}

EXPORTED unsigned la_objclose(uintptr_t *cookie) {
  loaded_remove(*cookie);
  return 0;
}

EXPORTED void la_activity(uintptr_t *cookie, unsigned flag) {
  (void)cookie;
  if (flag == LA_ACT_CONSISTENT) load_has_ended();
}
