/* A voucher is "STARTED_BY;PATH". The first part never holds a semicolon. */
#include "voucher.h"

#include "../platform/elf_file.h"
#include "../support/text.h"
#include "../support/variables.h"
#include "settings.h"

#include <string.h>

char *voucher_for(const char *wrapper_path) {
  struct elf_file file = elf_file_open(wrapper_path);
  struct settings settings = settings_of_wrapper(wrapper_path);
  bool sound = file.state == ELF_FILE_USABLE && settings.started_by;
  char *voucher = sound ? text_format("%s;%s", settings.started_by, wrapper_path) : NULL;
  settings_free(&settings);
  elf_file_close(&file);
  return voucher;
}

char *vouched_launcher_kinds(const char *wrapper_path) {
  const char *voucher = variable_value(VOUCHER_VARIABLE);
  const char *separator = voucher ? strchr(voucher, ';') : NULL;
  if (!separator || strcmp(separator + 1, wrapper_path) != 0) return NULL;
  return text_format("%.*s", (int)(separator - voucher), voucher);
}
