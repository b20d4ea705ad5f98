#include "foreign_values.h"

#include "errors.h"

/* A variable that holds this small constant for good. */
static const int *variable_with(int constant) {
  static const int constants[] = {-4, -3, -2, -1, 0, 1, 2, 3, 4, FOREIGN_UNDEFINED};
  return &constants[constant >= -4 && constant <= 4 ? constant + 4 : 9];
}

void attribute_written(void *attribute, int keyval) {
  static _Atomic int last_used_code;
  const int *value = NULL;
  keyval = keyval_in_c(keyval);
  memcpy(&value, attribute, sizeof value);
  if ((keyval == FOREIGN_HOST || keyval == FOREIGN_IO) && *value < 0) {
    value = variable_with(rank_from_abi(*value));
  } else if (keyval == FOREIGN_WIN_CREATE_FLAVOR) {
    value = variable_with(win_flavor_from_abi(*value));
  } else if (keyval == FOREIGN_WIN_MODEL) {
    value = variable_with(win_model_from_abi(*value));
  } else if (keyval == FOREIGN_LASTUSEDCODE) {
    last_used_code = last_used_code_from_abi(*value);
    value = (const int *)&last_used_code;
  }
  memcpy(attribute, &value, sizeof value);
}
