#include "loaded.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <stdlib.h>

struct object {
  struct object *next;
  uintptr_t identity;
  char *path;
  enum side side;
  bool forwards_dlopen;
};

static struct object *objects;
static bool started;
static const struct object *first_of_load;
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
  *object = (struct object){objects, identity, text_copy(file->path), side, forwards};
  objects = object;
  if (!first_of_load) first_of_load = object;
}

void loaded_remove(uintptr_t identity) {
  struct object **link = link_to(identity);
  struct object *object = *link;
  if (!object) return;
  if (object == first_of_load) load_has_ended(); /* by failing */
  *link = object->next;
  free(object->path);
  free(object);
}

enum side side_of(uintptr_t identity) {
  const struct object *object = *link_to(identity);
  return object ? object->side : PROGRAM_SIDE;
}

bool forwards_dlopen(uintptr_t identity) {
  const struct object *object = *link_to(identity);
  return object && object->forwards_dlopen;
}

void load_has_ended(void) {
  started = true;
  first_of_load = NULL;
  program_free(&after_load);
}

bool program_has_started(void) { return started; }

const struct program *program_after_load(void) {
  if (after_load.own) return &after_load;
  if (first_of_load) after_load = program_read(first_of_load->path);
  for (const struct object *object = objects; object; object = object->next)
    if (object->side != TRAMPOLINE_SIDE) dependency_add(&after_load.own, "", object->path);
  return &after_load;
}
