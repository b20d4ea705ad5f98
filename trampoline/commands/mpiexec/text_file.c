#include "text_file.h"

#include "trampoline/platform/process.h"
#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { LIMIT_MIB = 4, LIMIT = LIMIT_MIB << 20 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

/* Returns the new size, or past the limit for text that is damaged. */
static size_t decode_utf_16(char *text, size_t size) {
  char *wide = memcpy(resized_or_exit(NULL, size), text, size), *in = wide, *out = text;
  iconv_t decoder = iconv_open("UTF-8", "UTF-16");
  const bool decoded =
      (intptr_t)decoder != -1 && iconv(decoder, &in, &size, &out, &(size_t){LIMIT}) == 0;
  if ((intptr_t)decoder != -1) iconv_close(decoder);
  free(wide);
  return decoded ? (size_t)(out - text) : LIMIT + 1;
}

static char *cleaned(const char *text) {
  char *plain = resized_or_exit(NULL, strlen(text) + 2), *out = plain;
  while (*text) {
    if (text_starts_with(text, BYTE_ORDER_MARK)) {
      text += strlen(BYTE_ORDER_MARK);
    } else if (text_starts_with(text, NO_BREAK_SPACE)) {
      *out++ = ' ', text += strlen(NO_BREAK_SPACE);
    } else if (*text == '\r' || *text == '\n') {
      while (out > plain && (out[-1] == ' ' || out[-1] == '\t')) out--;
      *out++ = '\n', text += text_starts_with(text, "\r\n") ? 2 : 1;
    } else {
      *out++ = *text++;
    }
  }
  if (out > plain && out[-1] != '\n') *out++ = '\n';
  *out = '\0';
  return plain;
}

struct text_file text_file_read(const char *path, const char *what) {
  struct text_file result = {0};
  char *text = resized_or_exit(NULL, LIMIT + 1);
  FILE *file = fopen(path, "re");
  size_t size = file ? fread(text, 1, LIMIT + 1, file) : 0;
  if (!file || ferror(file))
    result.error = text_format("cannot read the %s %s: %s", what, path, strerror(errno));
  if (file) (void)fclose(file);
  result.was_cleaned = size >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2));
  if (result.was_cleaned) size = decode_utf_16(text, size);
  if (!result.error && (size > LIMIT || memchr(text, '\0', size)))
    result.error = text_format("the %s %s must be text of at most %d MiB", what, path, LIMIT_MIB);
  if (!result.error) {
    text[size] = '\0';
    result.text = cleaned(text);
    result.was_cleaned |= strcmp(result.text, text) != 0;
  }
  free(text);
  return result;
}

char *text_file_make(const char *text) {
  const int file = memfd_create("mpitrampoline", 0);
  if (file < 0 || dprintf(file, "%s", text) < 0) err(EXIT_FAILURE, "cannot write a file in memory");
  return text_format("/proc/%ld/fd/%d", (long)process_self(), file);
}
