#include "launch.h"

#include "environment.h"
#include "program.h"
#include "program_search.h"
#include "trampoline/platform/auditing.h"
#include "trampoline/support/variables.h"
#include "unreplaceable.h"

#include <stdlib.h>
#include <string.h>

/* A later one outweighs an earlier one. */
enum linkage { NO_MPI_SEEN, OUR_MPI, OTHER_MPI };

static enum linkage linkage_of(const struct program *program) {
  enum linkage linkage = NO_MPI_SEEN;
  bool has_other_mpi = false;
  for (const struct dependency *own = program->own; own; own = own->next) {
    if (links_trampoline(&own->file)) linkage = OUR_MPI;
    has_other_mpi |= is_unknown_mpi_soname(own->name) ||
                     (own != program->own && elf_file_defines(&own->file, "PMPI_Init", NULL));
  }
  for (const struct dependency *native = program->native; native; native = native->next) {
    bool is_standard = mpi_library_named(native->name)->interface == &standard_interface;
    if (is_standard && !links_trampoline(&native->file)) return OTHER_MPI;
    if (is_standard) linkage = OUR_MPI;
    has_other_mpi = true;
  }
  return linkage == NO_MPI_SEEN && has_other_mpi ? OTHER_MPI : linkage;
}

static enum linkage examine(const char *path) {
  struct program program = program_read(path);
  enum linkage linkage = linkage_of(&program);
  /* Without a wrapper named, each rank chooses by its launcher, and checks for itself. */
  if (variable_value("MPITRAMPOLINE_LIB")) {
    if (linkage == NO_MPI_SEEN) refuse_static_mpi_of_other_family(program.own);
    if (linkage == OTHER_MPI) enable_audit_module();
    if (linkage == OTHER_MPI && !auditors_accept(path)) exit(EXIT_FAILURE);
  }
  program_free(&program);
  return linkage;
}

bool prepare_for_other_mpi(char *const *arguments) {
  const char *wanted = variable_value("MPITRAMPOLINE_AUTO_RUN");
  if (wanted && strcmp(wanted, "0") == 0) return false;
  /* Only the launcher knows which of its arguments is the program, and that may be `env`. */
  enum linkage linkage = NO_MPI_SEEN;
  for (; *arguments; arguments++) {
    char *found = **arguments == '-' ? NULL : find_program(*arguments, NULL, NULL);
    char *path = found ? realpath(found, NULL) : NULL;
    enum linkage own = path ? examine(path) : NO_MPI_SEEN;
    if (own > linkage) linkage = own;
    free(path);
    free(found);
  }
  /* A script or an interpreter may yet come to an MPI. */
  if (linkage == OTHER_MPI || (linkage == NO_MPI_SEEN && auditing_is_free())) enable_audit_module();
  return linkage == OTHER_MPI;
}
