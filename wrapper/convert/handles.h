/* Handles in both directions: the one thing in which the two tables differ. */
#ifndef WRAPPER_CONVERT_HANDLES_H
#define WRAPPER_CONVERT_HANDLES_H

#include "../predefined.h"

#include <string.h>

/* Whether the program's handles of this type, and arrays of them, are the vendor's as they are. */
#define SAME_HANDLES(Type) (!CONSTANT_HANDLES && sizeof(Type) == sizeof(abi_handle))

static inline uintptr_t vendor_bits(abi_handle handle) {
  return CONSTANT_HANDLES && handle < PREDEFINED_LIMIT ? predefined[handle] : handle;
}

/* The generator defines kind_constant, the standard's value of a vendor's handle or 0, and then
 * uses this for each type. */
#define HANDLE_CONVERSIONS(kind, Type, null)                                                       \
  typedef Type kind##_type;                                                                        \
  static inline Type kind##_null(void) { return null; }                                            \
  static inline Type kind##_to_vendor(abi_handle handle) { return (Type)vendor_bits(handle); }     \
  static inline abi_handle kind##_from_vendor(Type handle) {                                       \
    const abi_handle constant = CONSTANT_HANDLES ? kind##_constant(handle) : 0;                    \
    return constant ? constant : BITS(handle);                                                     \
  }                                                                                                \
  /* A handle that the vendor may change. It can work on the first half of a late-bound one. */    \
  static inline kind##_type *kind##_load(abi_handle *handle, kind##_type *copy) {                  \
    if (!CONSTANT_HANDLES || !handle) return (kind##_type *)handle;                                \
    *copy = kind##_to_vendor(*handle);                                                             \
    return copy;                                                                                   \
  }                                                                                                \
  static inline void kind##_store(abi_handle *handle, const kind##_type *copy) {                   \
    if (CONSTANT_HANDLES && handle) *handle = kind##_from_vendor(*copy);                           \
  }                                                                                                \
  /* A handle that the vendor was to write straight into the program's variable. */                \
  static inline void kind##_written(abi_handle *handle) {                                          \
    Type written;                                                                                  \
    memcpy(&written, handle, sizeof(Type));                                                        \
    if (CONSTANT_HANDLES)                                                                          \
      *handle = kind##_from_vendor(written);                                                       \
    else                                                                                           \
      memset((char *)handle + sizeof(Type), 0, sizeof *handle - sizeof(Type));                     \
  }                                                                                                \
  static inline void kind##_not_written(abi_handle *handle) {                                      \
    if (!SAME_HANDLES(Type) && handle) *handle = kind##_from_vendor(null);                         \
  }

#endif
