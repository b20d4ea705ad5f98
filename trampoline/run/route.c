#include "route.h"

#include "loaded.h"
#include "needs.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/choice/choice.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"
#include "unreplaceable.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
  const struct interface *interface;
  bool direct;             /* the vendor serves it, and no code of ours is in between */
  char *reason;            /* why not, where the vendor has the same interface */
  char *first_user;        /* null while the program has only asked */
  struct dependency *ours; /* our libraries for the interface */
} route;

/* The program was built with our mpicc, and the trampoline looks after its other libraries. */
static bool trampoline_came_first;

static bool is_ours_to_serve(const struct interface *interface) {
  return !trampoline_came_first || interface == &standard_interface;
}

static char *installed_library(const char *name) {
  char *directory = library_directory();
  char *path = text_format("%s/%s", directory, name);
  free(directory);
  return path;
}

static char *our_library(const struct mpi_library *library) {
  const char *family = library->interface->family;
  if (!family) return installed_library("libmpi_abi.so.1");
  char *name = text_format("trampoline-abi/%s/%s", family, library->soname);
  char *path = installed_library(name);
  free(name);
  return path;
}

static char *reason_for_trampoline(void) {
  static const char *const switches[] = {"MPITRAMPOLINE_TRANSLATE", "MPITRAMPOLINE_PRELOAD",
                                         "MPITRAMPOLINE_DELAY_INIT"};
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    if (variable_is_on(switches[i])) return text_format("%s is set", switches[i]);
  return NULL;
}

static struct dependency *our_libraries(const struct interface *interface) {
  struct dependency *libraries = NULL;
  for (const struct mpi_library *library = mpi_libraries; library->soname; library++) {
    if (library->interface != interface) continue;
    char *path = our_library(library);
    dependency_add(&libraries, library->soname, path);
    free(path);
  }
  return libraries;
}

static void plan_route(const struct interface *interface) {
  if (route.first_user) return;
  free(route.reason);
  dependencies_free(route.ours);
  route.interface = interface;
  route.ours = our_libraries(interface);
  route.reason = reason_for_trampoline();
  bool same_interface =
      !route.reason && interface->family && chosen_vendor()->interface == interface;
  if (same_interface)
    route.reason = reason_to_translate(program_after_load(), program_has_started(), chosen_vendor(),
                                       route.ours);
  route.direct = same_interface && !route.reason;
}

static char *serving_path(const struct mpi_library *library) {
  const struct dependency *part =
      route.direct && library->interface == route.interface ? vendor_part(chosen_vendor(),
                                                                          library->part)
                                                            : NULL;
  return part ? text_copy(part->path) : our_library(library);
}

/* libmpi.so is every MPI's name. A program that opens it takes what it finds. */
static const struct mpi_library *library_for_plain_name(void) {
  const struct interface *interface =
      route.first_user ? route.interface : chosen_vendor()->interface;
  const struct mpi_library *library = mpi_libraries;
  while (library->soname && library->interface != interface) library++;
  return library->soname ? library : NULL;
}

static const struct mpi_library *requested_library(const char *request) {
  const char *name = basename(request);
  if (!text_starts_with(name, "libmpi")) return NULL;
  if (strcmp(request, "libmpich.so") == 0) return mpi_library_named("libmpich.so.12");
  if (strcmp(request, "libmpi.so") == 0 && !trampoline_came_first) return library_for_plain_name();
  if (name == request || mpi_library_named(name)) return mpi_library_named(name);
  struct elf_file file = elf_file_open(request);
  const struct mpi_library *library = mpi_library_named(elf_file_soname(&file));
  elf_file_close(&file);
  return library;
}

char *stand_in_for(const char *request) {
  const struct mpi_library *library = requested_library(request);
  if (library && is_ours_to_serve(library->interface)) {
    plan_route(library->interface);
    return serving_path(library);
  }
  /* The program's run path must not part these from the libraries that they belong to. */
  if (!route.first_user) return NULL;
  if (route.direct) return vendor_piece(chosen_vendor(), request);
  return strcmp(request, TRAMPOLINE_SONAME) == 0 ? installed_library(request) : NULL;
}

static void check_launcher(const struct vendor *vendor) {
  char *mismatch =
      is_only_traced() ? NULL : launcher_mismatch(vendor->wrapper_path, vendor->interface->family);
  if (mismatch) report_fatal("%s", mismatch);
}

static void take_route(const struct interface *interface, const char *user) {
  if (route.first_user && interface != route.interface)
    report_fatal("two interfaces in one process: %s was built for %s, and %s for %s. Use builds of "
                 "both for the same MPI.",
                 route.first_user, route.interface->title, user, interface->title);
  if (route.first_user) return;
  plan_route(interface);
  route.first_user = text_copy(user);
  if (route.direct) {
    const struct vendor *vendor = chosen_vendor();
    report_verbose("wrapper: %s (%s)", vendor->wrapper_path, vendor->why_chosen);
    report_verbose("%s was built for %s: served directly by %s", user, interface->title,
                   vendor->libraries->path);
    check_launcher(vendor);
  } else {
    report_verbose("%s was built for %s: translated%s%s", user, interface->title,
                   route.reason ? ", because " : "", route.reason ? route.reason : "");
  }
}

static _Noreturn void refuse_lack(const char *user, const char *what) {
  if (route.direct)
    report_fatal("%s uses %s, which %s lacks, and it came after that library had begun to serve "
                 "the program directly. Set MPITRAMPOLINE_TRANSLATE=1.",
                 user, what, chosen_vendor()->libraries->path);
  report_fatal("%s uses %s, which is private to %s or an extension of it, so another MPI cannot "
               "supply it. Choose a wrapper for the MPI that it was built with, or build it again "
               "with our mpicc.",
               user, what, route.interface->title);
}

static void check_libraries(const struct dependency *object) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(&object->file, i)); i++) {
    const struct mpi_library *library = mpi_library_named(name);
    if (!library || !is_ours_to_serve(library->interface)) continue;
    take_route(library->interface, object->path);
    if (route.direct && !vendor_part(chosen_vendor(), library->part))
      refuse_lack(object->path, name);
    char *path = serving_path(library);
    if (access(path, R_OK) != 0)
      report_fatal("%s needs %s, but %s is missing. Install mpi-trampoline again, with a Fortran "
                   "compiler if this is a Fortran library.",
                   object->path, name, path);
    free(path);
  }
}

static void check_symbols(const struct dependency *object) {
  const struct dependency *serving = route.direct ? chosen_vendor()->libraries : route.ours;
  if (!missing_symbol(object, serving, NULL)) return;
  /* Other software has such names too, as PETSc has MPIU_SUM. */
  const char *symbol = missing_symbol(object, serving, program_after_load()->own);
  if (symbol) refuse_lack(object->path, symbol);
}

void admit_program_object(const struct dependency *object, bool is_main_program) {
  bool is_ours = links_trampoline(&object->file);
  if (is_ours && !route.first_user) trampoline_came_first = true;
  check_libraries(object);
  if (trampoline_came_first || is_ours) return;
  if (mpi_library_linked_by(&object->file))
    check_symbols(object);
  else
    refuse_unreplaceable_mpi(object, is_main_program);
}

void admit_serving_library(const struct dependency *library) {
  const struct mpi_library *known = mpi_library_named(elf_file_soname(&library->file));
  if (known) take_route(known->interface, program_invocation_name);
}
