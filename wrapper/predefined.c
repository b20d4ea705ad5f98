#include "lists.h"

enum { INDEX_BITS = 10, INDEX_SIZE = 1 << INDEX_BITS, LARGEST_VENDOR_OBJECT = 4096 };

uintptr_t predefined[PREDEFINED_LIMIT];
_Alignas(max_align_t) char marker_space[MARKER_SPAN + LARGEST_VENDOR_OBJECT];

static bool present[PREDEFINED_LIMIT];
/* From a vendor's bits to the standard's value, by open addressing; 0 is a free place. */
static uint16_t by_bits[INDEX_SIZE];

static size_t first_place(uintptr_t bits) {
  return (uint32_t)bits * UINT32_C(2654435761) >> (32 - INDEX_BITS);
}

abi_handle find_predefined(uintptr_t bits, abi_handle first, abi_handle last) {
  for (size_t place = first_place(bits); by_bits[place]; place = (place + 1) % INDEX_SIZE) {
    const abi_handle constant = by_bits[place];
    if (predefined[constant] == bits && constant - first <= last - first) return constant;
  }
  return 0;
}

static void define(abi_handle constant, uintptr_t bits, abi_handle null, size_t size) {
  if (present[constant]) return; /* under another name */
  present[constant] = constant == null || bits != predefined[null];
  if (!present[constant])
    bits = size == sizeof(int) ? bits + constant
                               : (uintptr_t)(marker_space + MARKER_SPACING * constant);
  predefined[constant] = bits;
  size_t place = first_place(bits);
  while (by_bits[place]) place = (place + 1) % INDEX_SIZE;
  by_bits[place] = (uint16_t)constant;
}

void bind_predefined(void) { list_predefined(define); }

bool vendor_has_handle(abi_handle constant) { return present[constant]; }
