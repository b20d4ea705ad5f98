#include "program.h"

#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

static void add_needed(struct program *program, const struct dependency *user, bool is_native_user,
                       const char *name) {
  const struct mpi_library *library = library_behind(name, &user->scope, &user->file);
  const bool is_native = library || is_piece_name(name);
  if (!is_native && is_native_user) return;
  struct dependency *added =
      dependency_find(is_native ? &program->native : &program->own, name, &user->scope);
  if (added) added->library = library;
}

static void add_libraries_of(struct program *program, const struct dependency *users,
                             bool are_native) {
  const char *name = NULL;
  for (; users; users = users->next)
    for (size_t i = 0; (name = elf_file_needed(&users->file, i)); i++)
      add_needed(program, users, are_native, name);
}

struct program program_read(const char *path, const struct search_scope *parent) {
  struct program program = {0};
  const struct dependency *root = dependency_add(&program.own, path, path, parent);
  const char *preloaded = parent ? NULL : getenv("LD_PRELOAD");
  char *list = text_copy(preloaded ? preloaded : "");
  for (char *rest = list, *name = NULL; (name = strsep(&rest, ": "));)
    if (*name) add_needed(&program, root, false, name);
  free(list);
  add_libraries_of(&program, program.own, false);
  add_libraries_of(&program, program.native, true);
  return program;
}

void program_free(struct program *program) {
  dependencies_free(program->own);
  dependencies_free(program->native);
  *program = (struct program){0};
}

bool any_defines(const struct dependency *files, const char *name, struct elf_symbol *found) {
  for (; files; files = files->next)
    if (elf_file_defines(&files->file, name, found)) return true;
  return false;
}
