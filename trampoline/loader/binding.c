#include "binding.h"

#include "generated_table.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

/* The wrapper's lists are sorted, and each of their entries begins with its name. */
static int compare_name(const void *name, const void *entry) {
  return strcmp(name, *(const char *const *)entry);
}

static const struct mpt_handle *find_handle(const struct mpt_binding *binding, size_t global) {
  return bsearch(trampoline_globals[global].name, binding->handles, binding->handle_count,
                 sizeof *binding->handles, compare_name);
}

static uintptr_t read_global(size_t index) {
  const struct trampoline_global *global = &trampoline_globals[index];
  uintptr_t value = 0;
  if (global->size == sizeof value) memcpy(&value, global->address, sizeof value);
  return value;
}

static void write_global(size_t index, uintptr_t value) {
  const struct trampoline_global *global = &trampoline_globals[index];
  int keyval = (int)value;
  memcpy(global->address, global->size == sizeof value ? (void *)&value : &keyval, global->size);
}

/* The null handle of a global's type. In the standard ABI it begins the type's range of values. */
static const struct mpt_handle *find_null_handle(const struct mpt_binding *binding, size_t global) {
  const struct mpt_handle *nearest = NULL;
  uintptr_t nearest_value = 0;
  for (size_t i = 0; i < trampoline_global_count; i++) {
    const struct mpt_handle *handle = find_handle(binding, i);
    uintptr_t value = read_global(i);
    if (handle && value > nearest_value && value <= read_global(global) &&
        strcmp(strrchr(handle->name, '_'), "_NULL") == 0) {
      nearest = handle;
      nearest_value = value;
    }
  }
  return nearest;
}

static void fill_globals(const struct mpt_binding *binding) {
  /* A handle that is newer than the wrapper becomes null, which the vendor rejects; it would take
   * the standard's value for a pointer. These go first, while the null handles are unchanged. */
  for (size_t i = 0; i < trampoline_global_count; i++) {
    const struct mpt_handle *null = find_handle(binding, i) ? NULL : find_null_handle(binding, i);
    if (null) write_global(i, null->value);
  }
  for (size_t i = 0; i < trampoline_global_count; i++) {
    const struct mpt_handle *handle = find_handle(binding, i);
    if (handle) write_global(i, handle->value);
  }
}

void install_binding(const struct mpt_binding *binding, enum mpt_handles handles) {
  if (handles == MPT_HANDLES_LATE) fill_globals(binding);
  if (binding->size > offsetof(struct mpt_binding, expect_datatype) && binding->expect_datatype)
    binding->expect_datatype(NULL);
  table_bind(binding);
}
