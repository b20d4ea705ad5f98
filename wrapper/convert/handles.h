/* Handles in both directions: the one thing in which the two tables differ. */
#ifndef WRAPPER_CONVERT_HANDLES_H
#define WRAPPER_CONVERT_HANDLES_H

#include "../core/predefined.h"

#include <string.h>

/* Whether the program's handles of this type, and arrays of them, are the vendor's as they are. */
#define SAME_HANDLES(Type) (!CONSTANT_HANDLES && sizeof(Type) == sizeof(abi_handle))

/* `predefined`, but hidden from the compiler, which would load its address anew for each use. */
static inline const uintptr_t *handle_table(void) {
  const uintptr_t *table = predefined;
  __asm__("" : "+r"(table));
  return table;
}

static inline uintptr_t bits_in(const uintptr_t *table, abi_handle handle) {
  return CONSTANT_HANDLES && handle < PREDEFINED_LIMIT ? table[handle] : handle;
}

static inline uintptr_t vendor_bits(abi_handle handle) { return bits_in(predefined, handle); }

/* Otherwise the vendor can work on the program's variable, or on its first half. */
static inline bool needs_copy(const abi_handle *handle) {
  return CONSTANT_HANDLES && UNLIKELY(!handle || *handle < PREDEFINED_LIMIT);
}

/* The generator defines kind_constant, the standard's value of a vendor's handle or 0, and then
 * uses this for each type. */
#define HANDLE_CONVERSIONS(kind, Type, null)                                                       \
  static inline Type kind##_null(void) { return null; }                                            \
  static inline Type kind##_to_vendor(abi_handle handle) { return (Type)vendor_bits(handle); }     \
  static inline abi_handle kind##_from_vendor(Type handle) {                                       \
    const abi_handle constant = CONSTANT_HANDLES ? kind##_constant(handle) : 0;                    \
    return constant ? constant : BITS(handle);                                                     \
  }                                                                                                \
  /* The vendor may have changed the handle in the program's variable. */                          \
  static inline void kind##_changed(abi_handle *handle) {                                          \
    if (!CONSTANT_HANDLES) return;                                                                 \
    Type theirs;                                                                                   \
    memcpy(&theirs, handle, sizeof(Type));                                                         \
    const abi_handle constant = kind##_constant(theirs);                                           \
    if (UNLIKELY(constant)) *handle = constant;                                                    \
  }                                                                                                \
  /* It was to write a new one there. */                                                           \
  static inline void kind##_written(abi_handle *handle) {                                          \
    memset((char *)handle + sizeof(Type), 0, sizeof *handle - sizeof(Type));                       \
    kind##_changed(handle);                                                                        \
  }                                                                                                \
  /* The same beforehand, which spares the call its return. */                                     \
  static inline void kind##_to_be_written(abi_handle *handle) {                                    \
    if (sizeof(Type) < sizeof *handle && LIKELY(handle)) *handle = 0;                              \
  }                                                                                                \
  static inline void kind##_not_written(abi_handle *handle) {                                      \
    if (!SAME_HANDLES(Type) && handle) *handle = kind##_from_vendor(null);                         \
  }

#endif
