#include "variables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool is_setting(const char *name) {
  static const char ours[] = "MPITRAMPOLINE_", internal[] = "MPITRAMPOLINE_INTERNAL_";
  return strncmp(name, ours, sizeof ours - 1) == 0 &&
         strncmp(name, internal, sizeof internal - 1) != 0;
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
