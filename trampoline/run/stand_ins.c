#include "stand_ins.h"

#include "chosen_vendor.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

/* libmpi.so is every MPI's name. A program that opens it takes what it finds. */
static const struct mpi_library *requested_library(const struct route *route, const char *request,
                                                   const struct object *requester) {
  if (!text_starts_with(basename(request), "libmpi")) return NULL;
  if (strcmp(request, "libmpich.so") == 0) return mpi_library_named("libmpich.so.12");
  if (strcmp(request, "libmpi.so") == 0 && !route->trampoline_came_first)
    return mpi_library_for(route->first_user ? route->interface : chosen_vendor()->interface,
                           C_PART);
  if (mpi_library_named(basename(request))) return mpi_library_named(basename(request));
  struct elf_file user = elf_file_open(requester->path);
  const struct mpi_library *library =
      library_behind(request, &requester->scope, elf_file_needs(&user, request) ? &user : NULL);
  elf_file_close(&user);
  return library;
}

/* A name of another interface than the program's. Unless it leads to an MPI, it is only a probe. In
 * the memory map, the program finds the vendor too. */
static const struct mpi_library *instead_of_other(const struct route *route, const char *request,
                                                  const struct object *requester,
                                                  const struct mpi_library *library) {
  char *found = find_library(request, &requester->scope);
  const struct dependency *vendor = chosen_vendor()->libraries;
  const bool exists = found, is_vendor = vendor && is_same_file(found, vendor->path);
  free(found);
  return is_vendor ? mpi_library_for(route->interface, C_PART) : exists ? library : NULL;
}

/* The libraries that decide how an MPI sees the machine and the network. */
static bool is_transport_name(const char *name) {
  static const char *const starts[] = {"libhwloc.",  "libucp.",    "libucs.",  "libuct.",
                                       "libucm.",    "libfabric.", "libpmix.", "libibverbs.",
                                       "librdmacm.", NULL};
  return text_starts_with_any(name, starts);
}

struct copies {
  struct elf_file usual, other;
};

static bool is_only_in_usual(const struct elf_symbol *symbol, void *context) {
  const struct copies *copies = context;
  return elf_file_defines(&copies->usual, symbol->name, NULL) &&
         !elf_file_defines(&copies->other, symbol->name, NULL);
}

/* What the requester takes from its usual copy of a library and the other lacks, or null. */
static char *lack_of_copy(const char *other, const char *usual, const struct object *requester) {
  struct copies copies = {elf_file_open(usual), elf_file_open(other)};
  struct elf_file user = elf_file_open(requester->path);
  const char *symbol = elf_file_find_import(&user, is_only_in_usual, &copies);
  char *lack = symbol ? text_copy(symbol) : NULL;
  elf_file_close(&user);
  elf_file_close(&copies.other);
  elf_file_close(&copies.usual);
  return lack;
}

static bool runs_on(const char *vendors, const char *programs, const struct object *requester) {
  char *symbol = lack_of_copy(vendors, programs, requester);
  const bool runs = !symbol;
  if (symbol)
    report_warning("%s needs %s of %s, which the vendor's %s lacks, so the vendor must use the "
                   "program's copy too. If that fails, choose an MPI with the same version of it.",
                   requester->path, symbol, programs, vendors);
  free(symbol);
  return runs;
}

/* A process has one library of each soname. */
static char *vendors_copy(const char *request, const struct object *requester) {
  const struct dependency *vendor = chosen_vendor()->libraries;
  char *programs = vendor ? find_library(request, &requester->scope) : NULL;
  char *vendors = programs ? find_library(request, &vendor->scope) : NULL;
  const bool replaces =
      vendors && !is_same_file(vendors, programs) && runs_on(vendors, programs, requester);
  free(programs);
  if (replaces) return vendors;
  free(vendors);
  return NULL;
}

char *stand_in_for(struct route *route, const char *request, const struct object *requester,
                   enum side *side) {
  const struct mpi_library *library = requested_library(route, request, requester);
  if (library && route->first_user && library->interface != route->interface)
    library = instead_of_other(route, request, requester, library);
  if (library) {
    if (!route->first_user) expect_library(request, &requester->scope, library);
    char *path = serving_path(route, library);
    if (path || route->direct) *side = SERVING_SIDE;
    return path;
  }
  if (!route->first_user) return NULL;
  if (is_transport_name(request) && *side == PROGRAM_SIDE) return vendors_copy(request, requester);
  /* The program's run path must not part these from the libraries that they belong to. */
  if (strcmp(request, TRAMPOLINE_SONAME) == 0) return installed_library(request);
  if (!is_piece_name(request) || route->interface != &openmpi_interface) return NULL;
  *side = SERVING_SIDE;
  char *piece = beside_vendor(request);
  /* The program uses nothing of it, or it would have been stopped. */
  return piece || route->direct ? piece
                                : serving_path(route, mpi_library_for(route->interface, C_PART));
}

static bool lists(const char *list, const char *folder) {
  char *padded = text_format(":%s:", list ? list : ""), *item = text_format(":%s:", folder);
  char *slashed = text_format(":%s/:", folder);
  const bool found = strstr(padded, item) || strstr(padded, slashed);
  free(slashed);
  free(item);
  free(padded);
  return found;
}

/* Any other, such as libstdc++, stays the program's if that will do: a module that the program
 * opens later may need all of its own. */
static bool must_be_vendors(const char *own, const char *candidate,
                            const struct object *requester) {
  const char *name = basename(candidate);
  if (is_transport_name(name) || is_piece_name(name) || text_starts_with(name, "libmpi"))
    return true;
  char *lack = lack_of_copy(candidate, own, requester);
  const bool lacks = lack;
  free(lack);
  return lacks;
}

/* A vendor that finds the library nowhere else may need that copy. */
bool is_programs_copy(const char *candidate, const struct object *requester) {
  if (!main_object() || !*main_object()->scope.inherited || requester->scope.own) return false;
  const struct dependency *vendor = chosen_vendor()->libraries;
  char *folder = text_directory(candidate), *own = NULL;
  if (vendor && lists(main_object()->scope.inherited, folder))
    own = find_library(basename(candidate), &vendor->scope);
  const bool differs =
      own && !is_same_file(own, candidate) && must_be_vendors(own, candidate, requester);
  free(own);
  free(folder);
  return differs;
}
