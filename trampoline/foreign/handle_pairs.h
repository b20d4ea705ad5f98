/* Handles in both directions, and their integers for Fortran. For each kind this defines
 * KIND_to_abi, KIND_from_abi, KIND_to_integer and KIND_from_integer; KIND_or_junk_to_abi, which
 * reads nothing through a handle; and KIND_null, the ABI's null handle.
 *
 * A handle that is not predefined is "made". The program holds it as its integer if its type is
 * int, and else as the negative of the ABI's, which is the address of no predefined object. */
#ifndef FOREIGN_HANDLE_PAIRS_H
#define FOREIGN_HANDLE_PAIRS_H

#include "integers.h"

/* Pairs of predefined handles. Up to FEW_HANDLES stand in their own order, and more are hashed.
 * Of a kind with over MANY_HANDLES, a predefined one is likelier than a made one. */
enum { FEW_HANDLES = 3, MANY_HANDLES = 32, PAIRING_BITS = 8, PAIRING_SIZE = 1 << PAIRING_BITS };
struct pairing {
  uintptr_t keys[PAIRING_SIZE], values[PAIRING_SIZE];
};

struct predefined_handles {
  struct pairing to_abi, from_abi;
  void *object_by_integer[PAIRING_SIZE];
};

/* The start of a predefined object. */
struct object {
  uintptr_t ours;
  int integer;
};

#pragma GCC visibility push(hidden)
/* One variable, so that a function loads one address for all kinds. */
#define DECLARE_PREDEFINED(kind, ...) struct predefined_handles kind;
extern struct all_predefined { EACH_HANDLE_KIND(DECLARE_PREDEFINED) } all_predefined;
/* Fills them from the trampoline's handle globals. */
void pair_predefined_handles(void);
#pragma GCC visibility pop

/* With this multiplier no two of MPICH's handles of one kind collide, so an int needs one probe. */
static inline uint32_t first_slot(uintptr_t key) {
  return (uint32_t)key * UINT32_C(0x352fdb43) >> (32 - PAIRING_BITS);
}

ALWAYS_INLINE bool is_key(const struct pairing *pairing, size_t slot, uintptr_t key, bool is_int) {
  return is_int ? (uint32_t)pairing->keys[slot] == (uint32_t)key : pairing->keys[slot] == key;
}

ALWAYS_INLINE bool found_at(const struct pairing *pairing, size_t slot, uintptr_t *value) {
  *value = pairing->values[slot];
  return true;
}

ALWAYS_INLINE bool find_pair(const struct pairing *pairing, size_t count, uintptr_t key,
                             bool is_int, uintptr_t *value) {
  if (count <= FEW_HANDLES) { /* the null handle last */
    if (count > 1 && is_key(pairing, 1, key, is_int)) return found_at(pairing, 1, value);
    if (count > 2 && is_key(pairing, 2, key, is_int)) return found_at(pairing, 2, value);
    return UNLIKELY(is_key(pairing, 0, key, is_int)) && found_at(pairing, 0, value);
  }
  size_t slot = first_slot(key);
  if (LIKELY(is_key(pairing, slot, key, is_int))) return found_at(pairing, slot, value);
  for (; !is_int && pairing->keys[slot]; slot = (slot + 1) % PAIRING_SIZE)
    if (pairing->keys[slot] == key) return found_at(pairing, slot, value);
  return false;
}

/* A handle that means nothing becomes 0, which every vendor refuses. */
ALWAYS_INLINE uintptr_t word_to_abi(const struct predefined_handles *predefined, size_t count,
                                    bool is_int, bool may_be_junk, uintptr_t word) {
  uintptr_t handle = 0;
  if (is_int && count > 1 && count <= FEW_HANDLES &&
      LIKELY(is_key(&predefined->to_abi, 1, word, true)))
    return predefined->to_abi.values[1]; /* MPI_COMM_WORLD, before all else */
  if (is_int && count == FEW_HANDLES && is_key(&predefined->to_abi, 2, word, true))
    return predefined->to_abi.values[2];
  if (is_int && count > MANY_HANDLES &&
      LIKELY(is_key(&predefined->to_abi, first_slot(word), word, true)))
    return predefined->to_abi.values[first_slot(word)];
  const bool made = is_int ? is_made_integer((uint32_t)word) : (intptr_t)word < 0;
  if (count == 1 && LIKELY(made)) return is_int ? handle_of(word) : -word;
  if (count > 1 && HARDLY_EVER(made)) return is_int ? handle_of(word) : -word;
  if (HANDLES_ARE_OBJECTS && !may_be_junk && LIKELY(word)) return ((struct object *)word)->ours;
  return LIKELY(find_pair(&predefined->to_abi, count, word, is_int, &handle)) ? handle : 0;
}

ALWAYS_INLINE uintptr_t word_from_abi(const struct predefined_handles *predefined, size_t count,
                                      bool is_int, uintptr_t handle) {
  uintptr_t word = 0;
  if (find_pair(&predefined->from_abi, count, handle, false, &word)) return word;
  return is_int ? integer_of(handle) : -handle;
}

static inline int pointer_to_integer(uintptr_t word) {
  if ((intptr_t)word < 0) return (int)integer_of(-word);
  if (!HANDLES_ARE_OBJECTS) return 0;
  return word ? ((struct object *)word)->integer : -1;
}

static inline uintptr_t pointer_from_integer(const struct predefined_handles *predefined,
                                             uint32_t integer) {
  if (is_made_integer(integer)) return -handle_of(integer);
  return integer < PAIRING_SIZE ? (uintptr_t)predefined->object_by_integer[integer] : 0;
}

#define IS_INT(kind) (sizeof(foreign_##kind) == sizeof(int))

#define HANDLE_CONVERSIONS(kind, Type, null, count)                                                \
  ALWAYS_INLINE Type kind##_null(void) {                                                           \
    return count <= FEW_HANDLES ? (Type)all_predefined.kind.from_abi.keys[0] : MPI_##null;         \
  }                                                                                                \
  ALWAYS_INLINE Type kind##_to_abi(foreign_##kind handle) {                                        \
    return (Type)word_to_abi(&all_predefined.kind, count, IS_INT(kind), false, BITS(handle));      \
  }                                                                                                \
  ALWAYS_INLINE Type kind##_or_junk_to_abi(foreign_##kind handle) {                                \
    return (Type)word_to_abi(&all_predefined.kind, count, IS_INT(kind), true, BITS(handle));       \
  }                                                                                                \
  ALWAYS_INLINE foreign_##kind kind##_from_abi(Type handle) {                                      \
    return (foreign_##kind)word_from_abi(&all_predefined.kind, count, IS_INT(kind),                \
                                         (uintptr_t)handle);                                       \
  }                                                                                                \
  /* For SELDOM functions, which would copy the code above unoptimized. */                         \
  static inline Type kind##_seldom_to_abi(foreign_##kind handle) { return kind##_to_abi(handle); } \
  static inline Type kind##_or_junk_seldom_to_abi(foreign_##kind handle) {                         \
    return kind##_or_junk_to_abi(handle);                                                          \
  }                                                                                                \
  static inline foreign_##kind kind##_seldom_from_abi(Type handle) {                               \
    return kind##_from_abi(handle);                                                                \
  }                                                                                                \
  static inline int kind##_to_integer(foreign_##kind handle) {                                     \
    return IS_INT(kind) ? (int)BITS(handle) : pointer_to_integer(BITS(handle));                    \
  }                                                                                                \
  static inline foreign_##kind kind##_from_integer(int integer) {                                  \
    const uint32_t bits = (uint32_t)integer;                                                       \
    return (foreign_##kind)(IS_INT(kind) ? bits                                                    \
                                         : pointer_from_integer(&all_predefined.kind, bits));      \
  }
EACH_HANDLE_KIND(HANDLE_CONVERSIONS)

#endif
