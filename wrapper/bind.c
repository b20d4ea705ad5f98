/* The one exported symbol, and the answer to the trampoline. */
#include "bind.h"
#include "lists.h"

#include <stdlib.h>
#include <string.h>

/* wrapper.mk makes this. */
#include "vendor-library.h"

const char *trampoline_version;
static enum mpt_handles handles_in_use;

static int raise_for_trampoline(const char *function, enum mpt_object kind, uintptr_t object) {
  if (handles_in_use == MPT_HANDLES_CONSTANT && object < PREDEFINED_LIMIT)
    object = predefined[object];
  return error_from_vendor(raise_unsupported((struct site){function, kind, object}));
}

static void copy_support(const struct table *table) {
  const struct vendor_function *lower = vendor_functions;
  for (size_t i = 0; i < table->count && lower < vendor_functions + vendor_function_count; i++)
    if (strcmp(table->functions[i].name, lower->name) == 0)
      table->functions[i].support = *lower++->support;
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
  trampoline_version = host->version;
  handles_in_use = host->handles;
  bind_vendor(host);
  const bool constant = host->handles == MPT_HANDLES_CONSTANT;
  const struct table *table = constant ? &constant_table : &late_table;
  copy_support(table);
  static struct mpt_binding binding;
  binding = (struct mpt_binding){.size = sizeof binding,
                                 .function_count = table->count,
                                 .functions = table->functions,
                                 .handle_count = standard_handle_count,
                                 .handles = constant ? standard_handles : late_handles(),
                                 .vendor_version = vendor_name(),
                                 .raise_unsupported = raise_for_trampoline};
  return &binding;
}

#if defined OPEN_MPI
#define FAMILY "openmpi"
#elif defined MPICH || defined MPICH_VERSION
#define FAMILY "mpich"
#else
#define FAMILY "other"
#endif

__attribute__((visibility("default"))) const struct mpt_wrapper mpt_wrapper = {
    MPT_ABI_MAJOR, MPT_ABI_MINOR, FAMILY, VENDOR_LIBRARY, bind_wrapper};
