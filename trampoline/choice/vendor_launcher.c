#include "vendor_launcher.h"

#include "../platform/elf_symbols.h"
#include "../platform/process.h"
#include "../support/text.h"
#include "vendor_files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_program(const char *prefix, const char *name) {
  char *path = text_format("%s/bin/%s", prefix, name);
  const bool exists = access(path, X_OK) == 0;
  free(path);
  return exists;
}

/* The system's plain mpiexec may be any MPI's, so Debian's own names come first. */
static char *launcher_in(const char *prefix, bool open_mpi) {
  const char *const names[] = {open_mpi ? "mpiexec.openmpi" : "mpiexec.mpich", "mpiexec", "mpirun"};
  const size_t count = strcmp(prefix, "/usr") == 0 ? 1 : sizeof names / sizeof *names;
  for (size_t i = 0; i < count; i++)
    if (has_program(prefix, names[i])) return text_format("%s/bin/%s", prefix, names[i]);
  return NULL;
}

static const char *kinds_in(const char *prefix, const struct elf_file *library, bool open_mpi) {
  if (open_mpi)
    return elf_file_needs(library, "libopen-rte.so.40") ? "orte srun-pmix" : "prrte orte srun-pmix";
  if (has_program(prefix, "hydra_bstrap_proxy")) return "intel-hydra hydra srun-pmi2";
  return has_program(prefix, "hydra_pmi_proxy") ? "hydra intel-hydra srun-pmi2" : NULL;
}

/* The library is in lib/, or one folder deeper, as for Intel MPI and on Debian. */
void find_vendor_launcher(const char *path, struct settings *settings) {
  struct elf_file library = elf_file_open(path);
  char *folder = is_mpi_file(&library) ? path_without_links(path) : NULL;
  const bool open_mpi = elf_file_defines(&library, "ompi_mpi_comm_world", NULL);
  for (int level = 0; folder && level < 3 && !settings->launcher; level++) {
    char *above = text_directory(folder);
    free(folder);
    folder = above;
    settings->launcher = level > 0 && *folder ? launcher_in(folder, open_mpi) : NULL;
  }
  const char *kinds = settings->launcher && folder ? kinds_in(folder, &library, open_mpi) : NULL;
  if (kinds && !settings->started_by) settings->started_by = text_copy(kinds);
  free(folder);
  elf_file_close(&library);
}
