#include "predefined.h"

#include <string.h>

enum { LARGEST_VENDOR_OBJECT = 4096 };

uintptr_t predefined[PREDEFINED_LIMIT];
uint16_t predefined_index[1 << INDEX_BITS];
uint64_t index_multiplier;
static _Alignas(max_align_t) char marker_space[MARKER_SPAN + LARGEST_VENDOR_OBJECT];

static bool present[PREDEFINED_LIMIT];

void define_predefined(abi_handle constant, uintptr_t bits, abi_handle null, size_t size) {
  present[constant] = constant == null || (bits && bits != predefined[null]);
  if (!present[constant])
    bits = size == sizeof(int) ? bits + constant
                               : (uintptr_t)(marker_space + MARKER_SPACING * constant + 1);
  predefined[constant] = bits;
}

/* Of two names for one handle of the vendor, the first is the one that comes back. */
static bool index_without_collision(void) {
  memset(predefined_index, 0, sizeof predefined_index);
  for (abi_handle constant = 0; constant < PREDEFINED_LIMIT; constant++) {
    if (!predefined[constant]) continue;
    uint16_t *entry = index_entry(predefined[constant]);
    if (*entry && predefined[*entry] != predefined[constant]) return false;
    if (!*entry) *entry = (uint16_t)constant;
  }
  return true;
}

void index_predefined(void) {
  /* About one multiplier in five will do. */
  const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
  index_multiplier = golden_ratio;
  while (!index_without_collision()) index_multiplier *= golden_ratio;
}

bool vendor_has_handle(abi_handle constant) { return present[constant]; }
