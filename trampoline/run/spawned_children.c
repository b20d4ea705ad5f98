#include "spawned_children.h"

#include "chosen_vendor.h"
#include "environment.h"
#include "program_search.h"
#include "trampoline/platform/auditing.h"
#include "trampoline/platform/elf_symbols.h"
#include "trampoline/platform/process.h"
#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* MPICH's int and Open MPI's pointer travel in the same register or stack slot. */
typedef intptr_t handle;

typedef int spawn_function(char *command, char **arguments, int count, handle info, int root,
                           handle comm, void *intercomm, int *codes);
typedef int multiple_function(int command_count, char **commands, char ***arguments,
                              const int *counts, void *infos, int root, handle comm,
                              void *intercomm, int *codes);

enum { MPICH_INFO_NULL = 0x1c000000, OPENMPI_FORTRAN_INFO_NULL = 0 };

static struct {
  bool has_int_handles;
  spawn_function *spawn;
  multiple_function *spawn_multiple;
  int (*comm_rank)(handle comm, int *rank);
  handle (*info_f2c)(int info);
  int (*info_get)(handle info, const char *key, int length, char *value, int *found);
  int (*info_dup)(handle info, void *copy);
  int (*info_delete)(handle info, const char *key);
  int (*info_free)(void *info);
} vendor;

static char *runner;
static char *wrapper;

static size_t handle_size(void) { return vendor.has_int_handles ? sizeof(int) : sizeof(handle); }

static handle handle_at(const void *place) {
  return vendor.has_int_handles ? *(const int *)place : *(const handle *)place;
}

/* `value` has room for PATH_MAX bytes. */
static const char *info_value(handle info, const char *key, char *value) {
  handle null =
      vendor.has_int_handles ? MPICH_INFO_NULL : vendor.info_f2c(OPENMPI_FORTRAN_INFO_NULL);
  int found = 0;
  if (info != null) vendor.info_get(info, key, PATH_MAX - 1, value, &found);
  return found ? value : NULL;
}

/* One command as the vendor gets it. */
struct child {
  char **arguments; /* null if it is passed on as it was */
  bool has_own_info;
};

static void append(char ***list, size_t *count, char *item) {
  *list = resized_or_exit(*list, (*count + 1) * sizeof **list);
  (*list)[(*count)++] = item;
}

static char **runner_arguments(const char *command, char **arguments) {
  char **list = NULL;
  size_t count = 0;
  append(&list, &count, text_copy("run"));
  append(&list, &count, text_format("MPITRAMPOLINE_LIB=%s", wrapper));
  for (char **variable = environ; *variable; variable++)
    if (is_setting(*variable) && !text_starts_with(*variable, "MPITRAMPOLINE_LIB="))
      append(&list, &count, text_copy(*variable));
  append(&list, &count, text_copy("--"));
  append(&list, &count, text_copy(command));
  for (; arguments && *arguments; arguments++) append(&list, &count, text_copy(*arguments));
  append(&list, &count, NULL);
  return list;
}

/* A command that is not found here stays as it is, so that the vendor reports it as usual. */
static struct child prepare_child(char **command, char ***arguments, void *info) {
  follow_program_environment();
  char directory[PATH_MAX];
  char directories[PATH_MAX];
  const char *path = info_value(handle_at(info), "path", directories);
  char *program = *command
                      ? find_program(*command, path, info_value(handle_at(info), "wdir", directory))
                      : NULL;
  if (!program) return (struct child){0};
  struct child child = {runner_arguments(path ? program : *command, *arguments), path};
  free(program);
  *command = runner;
  *arguments = child.arguments;
  /* Hydra would put the path before the runner's own. */
  if (child.has_own_info) child.has_own_info = vendor.info_dup(handle_at(info), info) == 0;
  if (child.has_own_info) vendor.info_delete(handle_at(info), "path");
  return child;
}

static void release_child(struct child child, void *info) {
  for (char **argument = child.arguments; argument && *argument; argument++) free(*argument);
  free(child.arguments);
  if (child.has_own_info) vendor.info_free(info);
}

/* The commands mean something on the root only. */
static int spawn(char *command, char **arguments, int count, handle info, int root, handle comm,
                 void *intercomm, int *codes) {
  int rank = 0;
  int error = vendor.comm_rank(comm, &rank);
  if (error) return error;
  struct child child = {0};
  if (rank == root) child = prepare_child(&command, &arguments, &info);
  error = vendor.spawn(command, arguments, count, handle_at(&info), root, comm, intercomm, codes);
  release_child(child, &info);
  return error;
}

static void *copy_of(const void *array, size_t size) {
  void *copy = resized_or_exit(NULL, size);
  return array ? memcpy(copy, array, size) : memset(copy, 0, size);
}

static int spawn_multiple(int command_count, char **commands, char ***arguments, const int *counts,
                          void *infos, int root, handle comm, void *intercomm, int *codes) {
  static char *no_arguments[] = {NULL};
  int rank = 0;
  int error = vendor.comm_rank(comm, &rank);
  if (error) return error;
  if (rank != root || command_count <= 0 || !commands || !infos)
    return vendor.spawn_multiple(command_count, commands, arguments, counts, infos, root, comm,
                                 intercomm, codes);
  size_t count = (size_t)command_count;
  commands = copy_of(commands, count * sizeof *commands);
  arguments = copy_of(arguments, count * sizeof *arguments);
  char *info_bytes = copy_of(infos, count * handle_size());
  struct child *children = copy_of(NULL, count * sizeof *children);
  for (size_t i = 0; i < count; i++) {
    if (!arguments[i]) arguments[i] = no_arguments;
    children[i] = prepare_child(&commands[i], &arguments[i], info_bytes + i * handle_size());
  }
  error = vendor.spawn_multiple(command_count, commands, arguments, counts, info_bytes, root, comm,
                                intercomm, codes);
  for (size_t i = 0; i < count; i++) release_child(children[i], info_bytes + i * handle_size());
  free(children);
  free(info_bytes);
  free(arguments);
  free(commands);
  return error;
}

void spawn_with_wrapper(const char *path) {
  if (!wrapper) wrapper = path_without_links(path);
}

static uintptr_t address_of(const struct elf_file *library, uintptr_t base, const char *name) {
  struct elf_symbol symbol;
  return elf_file_defines(library, name, &symbol) ? base + symbol.address : 0;
}

void cover_spawned_children(const struct elf_file *library, uintptr_t base) {
  if (runner || !getenv(RUNNER_VARIABLE) || links_trampoline(library) ||
      !elf_file_defines(library, "PMPI_Comm_spawn", NULL))
    return;
  const struct mpi_library *known = identify_library(library);
  if (!known || !known->interface->family) return;
  runner = text_copy(getenv(RUNNER_VARIABLE));
  if (!wrapper) wrapper = text_copy(chosen_vendor()->wrapper_path);
  vendor.has_int_handles = known->interface == &mpich_interface;
#define FIND(field, name) vendor.field = (__typeof__(vendor.field))address_of(library, base, name)
  FIND(spawn, "PMPI_Comm_spawn");
  FIND(spawn_multiple, "PMPI_Comm_spawn_multiple");
  FIND(comm_rank, "PMPI_Comm_rank");
  FIND(info_f2c, "PMPI_Info_f2c");
  FIND(info_get, "PMPI_Info_get");
  FIND(info_dup, "PMPI_Info_dup");
  FIND(info_delete, "PMPI_Info_delete");
  FIND(info_free, "PMPI_Info_free");
  replace_definition(library, base, "MPI_Comm_spawn", (uintptr_t)spawn);
  replace_definition(library, base, "PMPI_Comm_spawn", (uintptr_t)spawn);
  replace_definition(library, base, "MPI_Comm_spawn_multiple", (uintptr_t)spawn_multiple);
  replace_definition(library, base, "PMPI_Comm_spawn_multiple", (uintptr_t)spawn_multiple);
}
