/* The one exported symbol, and the answer to the trampoline. */
#include "convert/tables.h"
#include "core/conclusion.h"
#include "core/values.h"
#include "layers.h"
#include "vendor/own_errors.h"
#include "vendor/run_time_constants.h"

#include <stdlib.h>
#include <string.h>

/* wrapper.mk makes this. */
#include "vendor-library.h"

static int raise_for_trampoline(const char *function, enum mpt_object kind, uintptr_t object) {
  if (trampoline_host.handles == MPT_HANDLES_CONSTANT && object < PREDEFINED_LIMIT)
    object = predefined[object];
  return conclude_call(raise_unsupported((struct site){function, kind, object}));
}

static void copy_support(const struct table *table) {
  const bool knows_amended = trampoline_host.size > offsetof(struct mpt_host, rebind);
  size_t lower = 0;
  for (size_t i = 0; i < table->count && lower < FUNCTION_COUNT; i++) {
    if (strcmp(table->functions[i].name, function_entries[lower].name) != 0) continue;
    const enum mpt_support support = function_support[lower++];
    table->functions[i].support = support == MPT_AMENDED && !knows_amended ? MPT_NATIVE : support;
  }
}

static const struct mpt_handle *late_handles(void) {
  static struct mpt_handle handles[PREDEFINED_LIMIT];
  for (size_t i = 0; i < standard_handle_count; i++) {
    /* MPI_KEYVAL_INVALID stays 0: keyvals are converted, and equal in C and Fortran. */
    handles[i].name = standard_handles[i].name;
    handles[i].value = predefined[standard_handles[i].value];
  }
  return handles;
}

static const struct mpt_binding *bind_wrapper(const struct mpt_host *host) {
  find_vendor(host);
  if (trampoline_host.default_darg) default_darg = trampoline_host.default_darg;
  read_traits();
  find_vendor_objects();
  list_predefined();
  forget_absent_constants();
  stack_layers();
  const bool constant = host->handles == MPT_HANDLES_CONSTANT;
  const struct table *table = constant ? &constant_table : &late_table;
  copy_support(table);
  static struct mpt_binding binding;
  binding = (struct mpt_binding){.size = sizeof binding,
                                 .function_count = table->count,
                                 .functions = table->functions,
                                 .handle_count = standard_handle_count,
                                 .handles = constant ? standard_handles : late_handles(),
                                 .vendor_version = traits.name,
                                 .raise_unsupported = raise_for_trampoline,
                                 .expect_direct_calls = table->end_direct_mode};
  return &binding;
}

__attribute__((visibility("default"))) const struct mpt_wrapper mpt_wrapper = {
    MPT_ABI_MAJOR, MPT_ABI_MINOR, FAMILY_NAME, VENDOR_LIBRARY, bind_wrapper};
