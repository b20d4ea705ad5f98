/* The words of one line. */
#include "entries.h"

#include <ctype.h>
#include <string.h>

void expect_words(const struct line *line, size_t least, size_t most, const char *form) {
  if (line->count < least || line->count > most) fail_at_line(line->number, "expected `%s`", form);
}

const char *c_name(const struct line *line, const char *word) {
  for (const char *c = word; *c; c++)
    if (!(isalpha((unsigned char)*c) || *c == '_' || (c > word && isdigit((unsigned char)*c))))
      fail_at_line(line->number, "`%s` is no C name", word);
  return word;
}

const char *mpi_name(const struct line *line, const char *word) {
  if (!starts_with(word, "MPI_") && !starts_with(word, "MPIX_"))
    fail_at_line(line->number, "`%s` must start with MPI_ or MPIX_", word);
  return c_name(line, word);
}

const struct kind *known_kind(const struct line *line, const char *name) {
  const struct kind *kind = find_kind(name);
  if (!kind)
    fail_at_line(line->number, "unknown kind `%s`; declare it above, or see kinds.c", name);
  return kind;
}

const struct kind *new_kind(const struct line *line, struct kind kind) {
  if (find_kind(c_name(line, kind.name)))
    fail_at_line(line->number, "the kind `%s` exists already", kind.name);
  return add_kind(kind);
}

void read_options(const struct line *line, size_t first, const struct option *options) {
  for (char *const *word = line->words + first; *word; word++) {
    char *value = strchr(*word, '=');
    if (value) *value++ = '\0';
    const struct option *option = options;
    while (option->name && !same_string(option->name, *word)) option++;
    if (!option->name) fail_at_line(line->number, "unknown option `%s`", *word);
    if (option->set && value) fail_at_line(line->number, "the option `%s` takes no value", *word);
    if (!option->set && (!value || !*value))
      fail_at_line(line->number, "expected `%s=NAME`", *word);
    if (option->set)
      *option->set = true;
    else
      *option->value = value;
  }
}
