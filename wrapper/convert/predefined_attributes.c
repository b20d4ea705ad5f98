/* Some predefined attributes point to a constant, so the program gets a pointer to our own copy. */
#include "convert.h"

static int last_code_from_vendor(int code) {
  return code > MPI_ERR_LASTCODE ? error_from_vendor(code) : ABI_ERR_LASTCODE;
}

/* Every window with this value shares the copy, which therefore must never change. */
static const int *lasting(int value) {
  static const int values[] = {
      ABI_WIN_FLAVOR_CREATE, ABI_WIN_FLAVOR_ALLOCATE, ABI_WIN_FLAVOR_DYNAMIC,
      ABI_WIN_FLAVOR_SHARED, ABI_WIN_UNIFIED,         ABI_WIN_SEPARATE,
      ABI_ANY_SOURCE,        ABI_PROC_NULL,           ABI_UNDEFINED};
  const int *found = values;
  while (*found != value && *found != ABI_UNDEFINED) found++;
  return found;
}

static const void *value_from_vendor(int keyval, const int *theirs) {
  static _Atomic int last_used_code;
  switch (keyval) {
  case ABI_HOST:
  case ABI_IO: return *theirs < 0 ? lasting(rank_from_vendor(*theirs)) : theirs;
  case ABI_WIN_CREATE_FLAVOR: return lasting(win_flavor_from_vendor(*theirs));
  case ABI_WIN_MODEL: return lasting(win_model_from_vendor(*theirs));
  case ABI_LASTUSEDCODE:
    last_used_code = last_code_from_vendor(*theirs);
    return (const void *)&last_used_code;
  default: return theirs;
  }
}

static inline __attribute__((always_inline)) int
attribute_written(int code, int keyval, void *attribute, const int *flag) {
  if (has_failed(code) || !*flag) return code_for_program(code);
  const void *value;
  memcpy(&value, attribute, sizeof value);
  value = value_from_vendor(keyval, value);
  memcpy(attribute, &value, sizeof value);
  return code_for_program(code);
}

int CONVERTED(Comm_get_attr)(abi_handle comm, int keyval, void *attribute, int *flag) {
  const int code =
      AWAKE(Comm_get_attr)(comm_to_vendor(comm), keyval_to_vendor(keyval), attribute, flag);
  return attribute_written(code, keyval, attribute, flag);
}

int CONVERTED(Win_get_attr)(abi_handle win, int keyval, void *attribute, int *flag) {
  const int code =
      AWAKE(Win_get_attr)(win_to_vendor(win), keyval_to_vendor(keyval), attribute, flag);
  return attribute_written(code, keyval, attribute, flag);
}
