#include "program.h"

#include "interfaces.h"

static bool is_needed_by(const struct dependency *files, const char *name) {
  for (; files; files = files->next)
    if (elf_file_needs(&files->file, name)) return true;
  return false;
}

static void move_to_end(struct dependency **from, struct dependency **list) {
  struct dependency *moved = *from;
  *from = moved->next;
  moved->next = NULL;
  while (*list) list = &(*list)->next;
  *list = moved;
}

/* Each file comes after one that needs it, so one pass sorts them. What only the MPI needs is left
 * over, and what nothing needs is the file itself, or was preloaded. */
struct program program_read(const char *path) {
  struct program program = {0};
  struct dependency *left = dependencies_read(path);
  for (struct dependency **link = &left; *link;) {
    const char *name = (*link)->name;
    if (mpi_library_named(name))
      move_to_end(link, &program.native);
    else if (is_needed_by(program.own, name) ||
             (!is_needed_by(program.native, name) && !is_needed_by(left, name)))
      move_to_end(link, &program.own);
    else
      link = &(*link)->next;
  }
  dependencies_free(left);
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
