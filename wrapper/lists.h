/* What the generator lists for the lower layer. */
#ifndef WRAPPER_LISTS_H
#define WRAPPER_LISTS_H

#include "errors.h"

#pragma GCC visibility push(hidden)

struct vendor_function {
  const char *name;
  size_t offset; /* in struct vendor */
  enum mpt_support *support;
  bool mpix;
  mpt_address unsupported;
  mpt_address narrowed; /* null unless it can be made from an int form */
  const enum mpt_support *int_form_support;
};
extern const struct vendor_function vendor_functions[]; /* in strcmp order */
extern const size_t vendor_function_count;

enum { NO_SUCH_CLASS = -1 };
struct error_class {
  const char *name;
  int ours, theirs;
};
extern const struct error_class error_classes[];
extern const size_t error_class_count;

/* Calls `define` for each predefined handle, a type's null handle first. One that the vendor lacks
 * has the bits of the null handle. */
void list_predefined(void (*define)(abi_handle constant, uintptr_t bits, abi_handle null,
                                    size_t size));

extern const struct mpt_handle standard_handles[]; /* in strcmp order */
extern const size_t standard_handle_count;

/* The upper layer's two tables. */
struct table {
  struct mpt_function *functions;
  size_t count;
};
extern const struct table late_table, constant_table;

#pragma GCC visibility pop

#endif
