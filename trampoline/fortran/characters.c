#include "characters.h"

#include "special_values.h"

#include <limits.h>
#include <string.h>

static size_t trimmed_length(const char *string, size_t length) {
  while (length > 0 && string[length - 1] == ' ') length--;
  return length;
}

char *string_to_c(struct call *call, const char *string, size_t length) {
  length = trimmed_length(string, length);
  char *copy = call_allocate(call, 1, length + 1);
  if (!copy) return NULL;
  memcpy(copy, string, length);
  copy[length] = '\0';
  return copy;
}

char *word_to_c(struct call *call, const char *string, size_t length) {
  char *copy = string_to_c(call, string, length);
  return copy ? copy + strspn(copy, " ") : NULL;
}

char *string_space(struct call *call, int limit) {
  const size_t last = limit > 0 ? (size_t)limit : 0;
  char *space = call_allocate(call, 1, last + 1);
  if (space) space[0] = space[last] = '\0';
  return space;
}

int size_with_null(int limit) { return limit > 0 && limit < INT_MAX ? limit + 1 : limit; }

void string_from_c(char *string, size_t length, const char *c_string) {
  const size_t used = strnlen(c_string, length);
  memcpy(string, c_string, used);
  memset(string + used, ' ', length - used);
}

/* Ends with a null. `stride` is the distance from one string to the next. */
static char **words_to_c(struct call *call, const char *first, size_t length, size_t stride,
                         size_t count) {
  char **words = call_allocate(call, (MPI_Count)count + 1, sizeof *words);
  if (!words) return NULL;
  for (size_t i = 0; i < count; i++) words[i] = word_to_c(call, first + i * stride, length);
  words[count] = NULL;
  return words;
}

char **commands_to_c(struct call *call, const char *commands, size_t length, int count) {
  return words_to_c(call, commands, length, length, count > 0 ? (size_t)count : 0);
}

static char **arguments_to_c(struct call *call, const char *first, size_t length, size_t stride) {
  size_t count = 0;
  while (trimmed_length(first + count * stride, length) > 0) count++;
  return words_to_c(call, first, length, stride, count);
}

char **argv_to_c(struct call *call, const char *argv, size_t length) {
  if (is_argv_null(argv)) return MPI_ARGV_NULL;
  return arguments_to_c(call, argv, length, length);
}

char ***argvs_to_c(struct call *call, const char *argvs, size_t length, int count) {
  if (is_argvs_null(argvs)) return MPI_ARGVS_NULL;
  char ***lists = call_allocate(call, count, sizeof *lists);
  for (int i = 0; lists && i < count; i++)
    lists[i] = arguments_to_c(call, argvs + (size_t)i * length, length, (size_t)count * length);
  return lists;
}
