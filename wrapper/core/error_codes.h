/* Error codes in both directions. */
#ifndef WRAPPER_ERROR_CODES_H
#define WRAPPER_ERROR_CODES_H

#include "types.h"

#pragma GCC visibility push(hidden)

/* Each undoes the other. */
COLD int error_to_vendor(int code);
COLD int error_from_vendor(int code);

/* The name of an ABI_ERR_ class; null for any other code. */
const char *error_class_name(int abi_code);
bool vendor_has_error_class(int abi_class);
/* While binding, for a class that the library has and its header lacks. */
void define_error_class(int abi_class, int vendor_class);

/* Generated. */
enum { NO_SUCH_CLASS = -1 };
struct error_class {
  const char *name;
  int ours, theirs;
};
extern struct error_class error_classes[];
extern const size_t error_class_count;

#pragma GCC visibility pop

#endif
