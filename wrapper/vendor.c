#include "lists.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct vendor vendor;
struct support support;

static const struct mpt_host *host;
static char name[96];

mpt_address find_vendor_function(const char *symbol) {
  return (mpt_address)(uintptr_t)host->find_symbol(symbol);
}

const char *vendor_name(void) { return name; }

/* The start of the version text, which is "MPICH Version:\t4.0.2\n..." or "Open MPI v4.1.4, ...".
 */
static void read_name(void) {
  char version[MPI_MAX_LIBRARY_VERSION_STRING + 1] = "";
  int length = 0;
  vendor.Get_library_version(version, &length);
  version[strcspn(version, ",\n")] = '\0';
  size_t used = 0;
  for (const char *c = version; *c && used < sizeof name - 1; c++) {
    if (!isspace((unsigned char)*c))
      name[used++] = *c;
    else if (c[1] && !isspace((unsigned char)c[1]))
      name[used++] = ' ';
  }
}

static mpt_address find_with_prefix(const char *prefix, const char *function) {
  char symbol[80];
  snprintf(symbol, sizeof symbol, "P%s%s", prefix, function);
  const mpt_address profiled = find_vendor_function(symbol);
  return profiled ? profiled : find_vendor_function(symbol + 1);
}

static mpt_address find_native(const struct vendor_function *function) {
#ifndef VENDOR_HAS_MPI_T_cb_safety
  /* Without the header's constants, a newer library's events could not be converted. */
  if (strstr(function->name, "_event") || strstr(function->name, "MPI_T_source")) return NULL;
#endif
  const mpt_address native = find_with_prefix("", function->name);
  if (native || !function->mpix) return native;
  return find_with_prefix("MPIX", function->name + strlen("MPI"));
}

static mpt_address slot_of(const struct vendor_function *function) {
  mpt_address address;
  memcpy(&address, (const char *)&vendor + function->offset, sizeof address);
  return address;
}

static void fill_slot(const struct vendor_function *function, mpt_address address,
                      enum mpt_support how) {
  memcpy((char *)&vendor + function->offset, &address, sizeof address);
  *function->support = how;
}

void bind_vendor(const struct mpt_host *binding_host) {
  host = binding_host;
  const struct vendor_function *const end = vendor_functions + vendor_function_count;
  for (const struct vendor_function *function = vendor_functions; function < end; function++) {
    const mpt_address native = find_native(function);
    fill_slot(function, native, native ? MPT_NATIVE : MPT_UNSUPPORTED);
  }
  if (vendor.Get_library_version) read_name();
  bind_predefined();
  provide_integer_forms();
  provide_functions();
  for (const struct vendor_function *function = vendor_functions; function < end; function++) {
    if (slot_of(function)) continue;
    if (function->narrowed && *function->int_form_support != MPT_UNSUPPORTED)
      fill_slot(function, function->narrowed, MPT_PROVIDED);
    else
      fill_slot(function, function->unsupported, MPT_UNSUPPORTED);
  }
}
