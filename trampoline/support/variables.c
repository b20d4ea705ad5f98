#include "variables.h"

#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool is_setting(const char *name) {
  return text_starts_with(name, "MPITRAMPOLINE_") &&
         !text_starts_with(name, "MPITRAMPOLINE_INTERNAL_");
}

static const char *forwarded_copy(const char *prefix, const char *name) {
  char copy[80];
  (void)snprintf(copy, sizeof copy, "%s%s", prefix, name);
  return secure_getenv(copy);
}

const char *variable_value(const char *name) {
  const char *value = secure_getenv(name);
  if (!value) value = forwarded_copy(PREFIX_FOR_DAEMONS, name);
  if (!value) value = forwarded_copy(PREFIX_FOR_RANKS, name);
  return value && *value ? value : NULL;
}

bool variable_is_on(const char *name) {
  const char *value = variable_value(name);
  return value && strcmp(value, "0") != 0;
}
