/* The arguments of mpiexec, divided into options. Both families of launcher are understood. */
#ifndef TRAMPOLINE_COMMAND_LINE_H
#define TRAMPOLINE_COMMAND_LINE_H

#include <stdbool.h>
#include <stddef.h>

/* The launchers whose options differ. Each is a bit, so that they form sets. */
enum dialect { DIALECT_UNKNOWN = 0, DIALECT_HYDRA = 1, DIALECT_INTEL = 2, DIALECT_OPEN_MPI = 4 };

enum meaning {
  MEANS_OTHER,        /* any other option, or a program with its arguments */
  MEANS_NEXT_PROGRAM, /* the colon */
  MEANS_PERMISSION,   /* to do what only Open MPI refuses */
  MEANS_RANKS,
  MEANS_RANKS_PER_NODE,
  MEANS_MAPPING,
  MEANS_HOST_LIST,
  MEANS_HOST_FILE,
  MEANS_EXPORT,       /* NAME or NAME=VALUE */
  MEANS_SET_VARIABLE, /* NAME VALUE, or NAME=VALUE */
  MEANS_VARIABLE_LIST
};

struct argument {
  char **words; /* as typed */
  size_t word_count;
  enum meaning meaning;
  const char *value, *second_value;
  unsigned dialects;     /* the launchers that take this spelling */
  bool for_all_programs; /* as -genv is, unlike -env */
};

struct command_line {
  struct argument *arguments;
  size_t count;
};

/* An unknown option may have values, so the first plain word after it is taken for the program.
 * That leaves some options unrecognised, but a program's argument is never taken for one. */
struct command_line command_line_parse(char **words);

/* The value of a positive decimal int, else 0. */
int positive_number(const char *text);

#endif
