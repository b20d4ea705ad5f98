/* The parts of the parser. Each reads one line of mpi-abi.txt, or fails with its number. */
#ifndef GENERATOR_ENTRIES_H
#define GENERATOR_ENTRIES_H

#include "model.h"

enum { MAX_WORDS = 16 };

struct line {
  int number;
  bool indented;
  char *words[MAX_WORDS + 1]; /* ends with a null */
  size_t count;
};

/* A list of them ends with a null name. */
struct option {
  const char *name;
  bool *set;
  const char **value; /* for NAME=VALUE */
};

/* parse.c. Passes on each line that has words, and makes errors name this file. */
void read_lines(const char *path, void (*take)(const struct line *));

/* words.c */
void expect_words(const struct line *line, size_t least, size_t most, const char *form);
const char *c_name(const struct line *line, const char *word);
const char *mpi_name(const struct line *line, const char *word);
const struct kind *known_kind(const struct line *line, const char *name);
const struct kind *new_kind(const struct line *line, struct kind kind);
void read_options(const struct line *line, size_t first, const struct option *options);

/* constant_entries.c */
struct group *read_group(struct model *model, const struct line *line);
void read_constant(const struct model *model, struct group *group, const struct line *line);

/* function_entries.c */
struct function *read_function(struct model *model, const struct line *line, bool is_callback);
void read_parameter(const struct model *model, struct function *f, const struct line *line);
/* Checks the function and adds its large-count form. */
void finish_function(struct model *model, const struct function *f);

#endif
