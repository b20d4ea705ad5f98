#include "route.h"

#include "needs.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"
#include "unreplaceable.h"

#include <stdlib.h>
#include <string.h>

void route_free(struct route *route) {
  free(route->reason);
  free(route->first_user);
  dependencies_free(route->ours);
  *route = (struct route){.whole_program = route->whole_program};
}

static bool is_ours_to_serve(const struct route *route, const struct interface *interface) {
  return !route->trampoline_came_first || interface == &standard_interface;
}

char *installed_library(const char *name) {
  static char *directory;
  if (!directory) directory = library_directory();
  return text_format("%s/%s", directory, name);
}

static char *our_library(const struct mpi_library *library) {
  const char *family = library->interface->family;
  if (!family) return installed_library("libmpi_abi.so.1");
  char *name = text_format("trampoline-abi/%s/%s", family, library->soname);
  char *path = installed_library(name);
  free(name);
  return path;
}

static struct dependency *our_libraries(const struct interface *interface) {
  static const enum library_part parts[] = {C_PART, MPIF_H_PART, CXX_PART};
  struct dependency *libraries = NULL;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    const struct mpi_library *library = mpi_library_for(interface, parts[i]);
    char *path = library ? our_library(library) : NULL;
    if (path) dependency_add(&libraries, library->soname, path, NULL);
    free(path);
  }
  return libraries;
}

/* These need the trampoline in the process. */
static char *reason_for_trampoline(void) {
  static const char *const switches[] = {"MPITRAMPOLINE_TRANSLATE",  "MPITRAMPOLINE_PRELOAD",
                                         "MPITRAMPOLINE_DELAY_INIT", "MPITRAMPOLINE_TOOL",
                                         "MPITRAMPOLINE_PROFILE",    "MPITRAMPOLINE_STUCK"};
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    if (variable_is_on(switches[i])) return text_format("%s is set", switches[i]);
  return NULL;
}

static void plan_route(struct route *route, const struct interface *interface) {
  if (route->first_user) return;
  free(route->reason);
  dependencies_free(route->ours);
  route->interface = interface;
  route->ours = our_libraries(interface);
  route->reason = reason_for_trampoline();
  route->direct = !route->reason && interface->family && chosen_vendor()->interface == interface;
  if (route->direct && variable_is_on("MPITRAMPOLINE_DIRECT"))
    route->reason = text_copy("MPITRAMPOLINE_DIRECT is set");
  else if (route->direct)
    route->direct = is_served_directly(route->whole_program(), route->ours, &route->reason);
}

char *serving_path(struct route *route, const struct mpi_library *library) {
  if (!is_ours_to_serve(route, library->interface)) return NULL;
  plan_route(route, library->interface);
  if (!route->direct || library->interface != route->interface) return our_library(library);
  const struct dependency *part = vendor_part(library->part);
  return part ? text_copy(part->path) : NULL;
}

char *take_route(struct route *route, const struct interface *interface, const char *user) {
  if (route->first_user && interface != route->interface)
    return text_format("two interfaces in one process: %s was built for %s, and %s for %s. Use "
                       "builds of both for the same MPI.",
                       route->first_user, route->interface->title, user, interface->title);
  plan_route(route, interface);
  if (!route->first_user) route->first_user = text_copy(user);
  return NULL;
}

static char *describe_lack(const struct route *route, const char *user, const char *what) {
  if (route->direct)
    return text_format("%s uses %s, which %s lacks, and that library serves the program directly. "
                       "Set MPITRAMPOLINE_TRANSLATE=1.",
                       user, what, chosen_vendor()->libraries->path);
  if (route->interface->family && chosen_vendor()->interface == route->interface &&
      any_defines(vendor_parts(), what, NULL))
    return text_format("%s uses %s, which only the vendor itself can supply, but the program is "
                       "translated, because %s. Set MPITRAMPOLINE_DIRECT=1, and nothing that needs "
                       "a translation.",
                       user, what, route->reason);
  return text_format("%s uses %s, which is private to %s or an extension of it, so another MPI "
                     "cannot supply it. Choose a wrapper for the MPI that it was built with, or "
                     "build it again with our mpicc.",
                     user, what, route->interface->title);
}

static char *check_symbols(struct route *route, const struct dependency *object) {
  const struct dependency *serving = route->direct ? vendor_parts() : route->ours;
  if (!missing_symbol(object, serving, NULL)) return NULL;
  /* Other software has such names too, as PETSc has MPIU_SUM. */
  const struct program *program = route->whole_program();
  const char *symbol = missing_symbol(object, serving, program->own);
  /* A vendor's own libraries may have any name. */
  if (symbol && route->direct && !missing_symbol(object, program->native, program->own))
    return NULL;
  return symbol ? describe_lack(route, object->path, symbol) : NULL;
}

static char *check_libraries(struct route *route, const struct dependency *object,
                             bool *links_mpi) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(&object->file, i)); i++) {
    const struct mpi_library *library = library_behind(name, &object->scope, &object->file);
    if (!library || !is_ours_to_serve(route, library->interface)) continue;
    *links_mpi = true;
    char *obstacle = take_route(route, library->interface, object->path);
    if (obstacle) return obstacle;
    if (!route->direct && route->ours->file.state != ELF_FILE_USABLE)
      return text_format("%s needs %s, but %s is missing. Install mpi-trampoline again, without "
                         "--disable-foreign.",
                         object->path, name, route->ours->path);
  }
  return NULL;
}

char *admit_object(struct route *route, const struct dependency *object, bool is_main_program) {
  const bool is_ours = links_trampoline(&object->file);
  bool links_mpi = false;
  if (is_ours && !route->first_user) route->trampoline_came_first = true;
  char *obstacle = check_libraries(route, object, &links_mpi);
  if (obstacle || route->trampoline_came_first || is_ours) return obstacle;
  return links_mpi ? check_symbols(route, object) : unreplaceable_mpi_in(object, is_main_program);
}
