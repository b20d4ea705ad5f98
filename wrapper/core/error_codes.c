/* Error codes in both directions. Classes go by name, and every other code keeps its identity, so
 * that the vendor can still give its class and text.
 *
 *   the program's code               the vendor's code
 *   a class that the vendor has      that class
 *   any other up to ABI_ERR_LASTCODE a stand-in
 *   from ABI_ERR_LASTCODE up         added by the program, or one of MPICH's detailed codes
 *   from MOVED up                    a small code that is no class of the standard
 */
#include "error_codes.h"

enum {
  /* Neither MPICH's detailed codes nor the codes that programs add reach these. */
  MOVED = 0x7f000000,
  STAND_IN = 0x7fc00000,
  /* MPICH reads a code's class from its low bits, so a stand-in has MPI_ERR_OTHER there. */
  STAND_IN_SHIFT = 8,
  STAND_IN_CLASS_BITS = (1 << STAND_IN_SHIFT) - 1,
  /* Added codes come after the last predefined one, on both sides. */
  ADDED_OFFSET = MPI_ERR_LASTCODE < ABI_ERR_LASTCODE ? ABI_ERR_LASTCODE - MPI_ERR_LASTCODE : 0,
};

static const struct error_class *find_class(int abi_code) {
  static const struct error_class last = {"MPI_ERR_LASTCODE", ABI_ERR_LASTCODE, MPI_ERR_LASTCODE};
  for (size_t i = 0; i < error_class_count; i++)
    if (error_classes[i].ours == abi_code) return &error_classes[i];
  return abi_code == last.ours ? &last : NULL;
}

const char *error_class_name(int abi_code) {
  const struct error_class *class = find_class(abi_code);
  return class ? class->name : NULL;
}

bool vendor_has_error_class(int abi_class) {
  const struct error_class *class = find_class(abi_class);
  return class && class->theirs != NO_SUCH_CLASS;
}

void define_error_class(int abi_class, int vendor_class) {
  for (size_t i = 0; i < error_class_count; i++)
    if (error_classes[i].ours == abi_class) error_classes[i].theirs = vendor_class;
}

int error_to_vendor(int code) {
  if (code <= 0) return code;
  if (vendor_has_error_class(code)) return find_class(code)->theirs;
  if (code < ABI_ERR_LASTCODE) return STAND_IN | code << STAND_IN_SHIFT | MPI_ERR_OTHER;
  if (code > MOVED && code <= MOVED + ABI_ERR_LASTCODE) return code - MOVED;
  return code - ADDED_OFFSET;
}

int error_from_vendor(int code) {
  if (code <= 0) return code;
  for (size_t i = 0; i < error_class_count; i++)
    if (error_classes[i].theirs == code) return error_classes[i].ours;
  if (code == MPI_ERR_LASTCODE) return ABI_ERR_LASTCODE;
  if (code >= STAND_IN && (code & STAND_IN_CLASS_BITS) == MPI_ERR_OTHER)
    return (code - STAND_IN) >> STAND_IN_SHIFT;
  if (code <= ABI_ERR_LASTCODE - ADDED_OFFSET) return MOVED + code;
  return (int)((unsigned)code + ADDED_OFFSET);
}
