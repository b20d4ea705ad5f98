#include "verdict.h"

#include "trampoline/platform/process.h"
#include "trampoline/run/chosen_vendor.h"
#include "trampoline/run/route.h"
#include "trampoline/run/unreplaceable.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

static struct program program;

static const struct program *whole_program(void) { return &program; }

/* libtrampoline leads such a library's calls to the vendor. */
static char *obstacle_beside_ours(void) {
  for (const struct dependency *native = program.native; native; native = native->next) {
    const struct interface *interface = native->library ? native->library->interface : NULL;
    if (interface && interface->family && interface != chosen_vendor()->interface)
      return text_format(
          "it also brings %s, which is for %s, and the chosen MPI is not. Build all its "
          "libraries with our mpicc, or choose an MPI of that family.",
          native->name, interface->title);
  }
  return NULL;
}

static char *missing_library(void) {
  for (const struct dependency *own = program.own; own; own = own->next)
    if (!*own->path)
      return text_format("it needs %s, which is not found. Install it, or set LD_LIBRARY_PATH.",
                         own->name);
  return NULL;
}

/* The objects come in the order in which the audit module would see them. */
static bool judge_program(bool is_main, struct verdict *verdict) {
  struct route route = {.whole_program = whole_program};
  char *obstacle = is_main ? static_mpi_in(program.own) : NULL;
  for (const struct dependency *own = program.own; own && !obstacle; own = own->next)
    obstacle = admit_object(&route, own, is_main && own == program.own);
  const bool is_ours = route.trampoline_came_first && !route.first_user;
  const bool uses_mpi = obstacle || is_ours || route.first_user;
  if (!obstacle && route.trampoline_came_first) obstacle = obstacle_beside_ours();
  if (!obstacle && uses_mpi && is_main) obstacle = missing_library();
  *verdict =
      (struct verdict){is_ours            ? "ours"
                       : route.first_user ? route.interface->title
                                          : "unknown",
                       route.direct                                  ? "direct"
                       : route.first_user && route.interface->family ? "translated"
                                                                     : "wrapped",
                       route.first_user && route.reason ? text_copy(route.reason) : NULL, obstacle};
  route_free(&route);
  return uses_mpi;
}

bool judge_file(const char *path, struct verdict *verdict) {
  struct elf_file file = elf_file_open(path);
  const bool is_main = elf_file_is_program(&file);
  const bool is_candidate =
      file.state == ELF_FILE_USABLE &&
      (is_main || (elf_file_needed(&file, 0) && !identify_library(&file) &&
                   !(is_mpi_file(&file) && text_starts_with(basename(path), "libmpi"))));
  elf_file_close(&file);
  if (!is_candidate) return false;
  char *real = is_main ? path_without_links(path) : NULL;
  program = program_read(real ? real : path, is_main ? NULL : &(struct search_scope){"", NULL});
  const bool uses_mpi = judge_program(is_main, verdict);
  program_free(&program);
  free(real);
  return uses_mpi;
}
