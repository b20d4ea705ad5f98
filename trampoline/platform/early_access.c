/* glibc's start file gives each library an _init that calls __gmon_start__, if that is defined,
 * before the library's constructors. So we define it. Where a new library would not find ours, as
 * in a program built with -pg, a forerunner does the same at a greater cost. */
#include "early_access.h"

#include "dynamic_linker.h"
#include "forerunner.h"

#include <dlfcn.h>
#include <stdlib.h>

struct opening {
  const char *file;
  object_visitor *visit;
  bool by_forerunner;
  bool visited;
};

static _Thread_local struct opening *current_opening;
static void (*_Atomic watcher)(const elf_object *object);
/* Until this is set, the C library and a sanitizer's runtime may not be ready. */
static _Atomic bool is_hook_in_use;

/* A forerunner is the first object of its group, and is left out. */
static void visit_new_objects(void *group) {
  struct opening *opening = current_opening;
  opening->visited = true;
  elf_object first = elf_object_of(group);
  struct elf_objects objects = elf_loaded_objects();
  size_t next = 0;
  while (next < objects.count && !elf_same_object(&objects.items[next], &first)) next++;
  if (opening->by_forerunner) next++;
  for (; next < objects.count; next++) opening->visit(&objects.items[next], group);
  free(objects.items);
}

__attribute__((noinline)) static void before_constructors(const void *address_in_object) {
  const struct opening *opening = current_opening;
  elf_object object;
  if (!opening) {
    if (watcher && elf_object_at(address_in_object, &object)) (*watcher)(&object);
  } else if (!opening->visited) {
    void *group = system_dlopen(opening->file, RTLD_LAZY | RTLD_NOLOAD);
    if (!group) return;
    visit_new_objects(group);
    dlclose(group);
  }
}

void initialization_hook(void) __asm__("__gmon_start__");

__attribute__((no_sanitize("address", "thread"))) void initialization_hook(void) {
  if (is_hook_in_use) before_constructors(__builtin_return_address(0));
}

/* Once it is, it stays so. */
static bool is_hook_visible(void) {
  static _Atomic bool visible;
  if (visible) return true;
  elf_object holder;
  visible = elf_object_at(dlsym(global_scope(), "__gmon_start__"), &holder) &&
            elf_holds(&holder, (const void *)&visible);
  dlerror();
  return visible;
}

void *open_and_visit(const char *file, int flags, object_visitor *visit, bool *too_late) {
  is_hook_in_use = true;
  /* Closing a forerunner would undo RTLD_DEEPBIND. */
  struct opening opening = {.file = file,
                            .visit = visit,
                            .by_forerunner = !is_hook_visible() && !(flags & RTLD_DEEPBIND)};
  struct opening *outer = current_opening;
  unsigned long long loads_before = elf_load_count();
  current_opening = &opening;
  struct forerunner forerunner = {0};
  if (opening.by_forerunner) forerunner = open_forerunner(file, flags, visit_new_objects);
  opening.by_forerunner = false;
  void *handle = system_dlopen(file, flags);
  current_opening = outer;
  if (forerunner.group) close_forerunner(forerunner);
  *too_late = handle && !opening.visited && elf_load_count() != loads_before;
  return handle;
}

void watch_new_objects(void (*watch)(const elf_object *object)) {
  watcher = watch;
  is_hook_in_use = true;
}
