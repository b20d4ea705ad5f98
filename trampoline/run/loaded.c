#include "loaded.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <stdlib.h>

static struct object *objects;
static const struct object *first_of_all, *first_of_load;
static bool started;
static struct program after_load;

static struct object **link_to(uintptr_t identity) {
  struct object **link = &objects;
  while (*link && (*link)->identity != identity) link = &(*link)->next;
  return link;
}

void loaded_add(uintptr_t identity, const struct dependency *file, enum side side) {
  struct object *object = resized_or_exit(NULL, sizeof *object);
  bool forwards = elf_file_defines(&file->file, "dlopen", NULL) ||
                  elf_file_defines(&file->file, "ucm_reloc_modify", NULL);
  const struct search_scope scope = {text_copy(file->scope.inherited),
                                     file->scope.own ? text_copy(file->scope.own) : NULL};
  *object = (struct object){objects, identity, text_copy(file->path), scope, side, forwards};
  objects = object;
  if (!first_of_load) first_of_load = object;
  if (!first_of_all) first_of_all = object;
}

void loaded_remove(uintptr_t identity) {
  struct object **link = link_to(identity);
  struct object *object = *link;
  if (!object || object == first_of_all) return;
  if (object == first_of_load) load_has_ended(); /* by failing */
  *link = object->next;
  scope_free(&object->scope);
  free(object->path);
  free(object);
}

const struct object *loaded_object(uintptr_t identity) { return *link_to(identity); }
const struct object *main_object(void) { return first_of_all; }

void load_has_ended(void) {
  started = true;
  first_of_load = NULL;
  program_free(&after_load);
}

bool program_has_started(void) { return started; }

void expect_library(const char *name, const struct search_scope *scope,
                    const struct mpi_library *library) {
  if (first_of_load) return;
  program_free(&after_load);
  dependency_find(&after_load.native, name, scope)->library = library;
}

const struct program *program_after_load(void) {
  if (after_load.own) return &after_load;
  if (first_of_load) {
    program_free(&after_load);
    after_load = program_read(first_of_load->path, started ? &first_of_all->scope : NULL);
  }
  for (const struct object *object = objects; started && object; object = object->next)
    if (object->side == PROGRAM_SIDE) dependency_add(&after_load.own, "", object->path, NULL);
  return &after_load;
}
