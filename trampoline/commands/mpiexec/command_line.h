/* The arguments of mpiexec, divided into options. Both families of launcher are understood. */
#ifndef TRAMPOLINE_COMMAND_LINE_H
#define TRAMPOLINE_COMMAND_LINE_H

#include <stdbool.h>
#include <stddef.h>

/* The launchers whose options differ. Each is a bit, so that they form sets. */
enum dialect {
  DIALECT_UNKNOWN = 0,
  DIALECT_HYDRA = 1,
  DIALECT_INTEL = 2,
  DIALECT_ORTE = 4,  /* Open MPI 4 */
  DIALECT_PRRTE = 8, /* Open MPI 5 */
  ANY_HYDRA = DIALECT_HYDRA | DIALECT_INTEL,
  ANY_OPEN_MPI = DIALECT_ORTE | DIALECT_PRRTE,
  ALL_DIALECTS = ANY_HYDRA | ANY_OPEN_MPI
};

enum meaning {
  MEANS_UNKNOWN, /* an option that may have values, and so all up to the next colon */
  MEANS_PROGRAM, /* with its arguments */
  MEANS_NEXT_PROGRAM,
  MEANS_NOTHING_ELSEWHERE, /* it asks for what the other launchers do anyway */
  MEANS_TUNING,            /* of its own vendor */
  MEANS_OWN_RESULT,        /* it changes the result, and the others have nothing like it */
  MEANS_OVERSUBSCRIPTION,
  MEANS_PROGRAM_FILE,
  MEANS_PROGRAM_FOLDER,
  MEANS_WORKING_FOLDER,
  MEANS_LABELS,
  MEANS_RANKS,
  MEANS_RANKS_PER_NODE,
  MEANS_MAPPING,
  MEANS_HOST_LIST,
  MEANS_HOST_FILE,
  MEANS_EXPORT,       /* NAME or NAME=VALUE */
  MEANS_SET_VARIABLE, /* NAME VALUE, or NAME=VALUE */
  MEANS_VARIABLE_LIST,
  MEANS_NO_VARIABLES
};

struct argument {
  char **words;      /* as typed */
  size_t word_count; /* 0 once it has been dealt with */
  enum meaning meaning;
  const char *value, *second_value;
  unsigned dialects;     /* the launchers that take this spelling */
  bool for_all_programs; /* as -genv is, unlike -env */
};

struct command_line {
  struct argument *arguments;
  size_t count;
};

#define FOR_ARGUMENTS(at, line)                                                                    \
  for (struct argument *at = (line)->arguments; (at) < (line)->arguments + (line)->count; (at)++)

/* A program's argument is never taken for an option. */
struct command_line command_line_parse(char **words);

/* The value of a positive decimal int, else 0. */
int positive_number(const char *text);

#endif
