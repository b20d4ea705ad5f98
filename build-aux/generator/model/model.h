/* mpi-abi.txt in memory. The file's own head explains each entry and option. */
#ifndef GENERATOR_MODEL_H
#define GENERATOR_MODEL_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PARAMETERS = 16, MAX_MEMBERS = 128, MAX_GROUPS = 128, MAX_FUNCTIONS = 2048 };

/* How a value of some kind crosses between the program and the vendor. */
enum form {
  FORM_PLAIN,    /* unchanged */
  FORM_VALUE,    /* through KIND_to_vendor and KIND_from_vendor */
  FORM_HANDLE,   /* likewise, and its size may differ */
  FORM_OPAQUE,   /* a pointer whose type differs */
  FORM_STATUS,   /* field by field */
  FORM_STRING,   /* unchanged, but the limits differ */
  FORM_CALLBACK, /* through a closure */
};

struct kind {
  const char *name;
  const char *type;       /* in C; with a %s, the whole declaration around the name */
  const char *large_type; /* in a large-count function, if that differs */
  enum form form;
  bool pointer;      /* passed by address in every direction */
  bool read_only;    /* and const as an input */
  bool declared;     /* in mpi-abi.txt */
  bool enumerated;   /* by an `enum` entry */
  const char *infix; /* of a handle: the "Type" of MPI_Type_toint */
};

enum direction { IN, OUT, INOUT };

/* What gives the length of an array or a string. */
enum length_source {
  LENGTH_NONE,
  LENGTH_UNSTATED,     /* "*" */
  LENGTH_PARAMETER,    /* "count" */
  LENGTH_STRING_LIMIT, /* "MPI_MAX_INFO_KEY" */
  LENGTH_COMMUNICATOR, /* "@peers" */
};

/* What a buffer holds. Each is null or, but for `times`, names a parameter. */
struct contents {
  const char *count, *type, *times, *at, *share_of, *packs;
  bool at_most, copied;
};

struct parameter {
  const char *name;
  enum direction direction;
  const struct kind *kind;
  const char *type;   /* the kind's type or large type */
  const char *length; /* null unless an array or a string with a limit */
  enum length_source length_source;
  const char *of, *if_flag, *unless, *reports, *fortran_name, *adapter;
  bool async, kept, byref, root, leaf, member, raw, false_unbound, c_only, leading_blanks;
  struct contents contents;
  int line;
};

/* A function or a callback type. A large-count form is an entry of its own. */
struct function {
  const char *name;             /* "MPI_Send_c" */
  const char *stem;             /* "Send_c" */
  const struct kind *returns;   /* null if it returns an error code */
  const struct function *small; /* of a large-count form: MPI_Send */
  const char *large_form_of;    /* the name of `small`, or the option */
  const char *same_as, *starts_as, *rooted;
  bool is_callback, handler, large, collective, mpix, file_errors, tool, manual, local;
  bool completes, persistent, partitioned, starts, split_begin, refuses_world, revised;
  bool c_only, no_f08, no_ierror, removed;
  struct parameter parameters[MAX_PARAMETERS];
  size_t parameter_count;
  int line;
};

struct constant {
  const char *name;
  long value;
  long unambiguous;        /* the same, unless that is also an ordinary argument */
  const char *type;        /* of a sentinel */
  const struct kind *kind; /* its own or its group's; null for a plain int or a sentinel */
  const char *shape;
  bool c_only, late_bound, not_late_bound, string_limit, returned, callable;
  int line;
};

enum group_sort { HANDLES, OPAQUE, CONSTANTS, ERRORS, ENUM, MASK, POINTERS };

struct group {
  enum group_sort sort;
  const struct kind *kind; /* null for constants, errors and pointers */
  const char *tag;         /* of an opaque type's struct */
  struct constant members[MAX_MEMBERS];
  size_t member_count;
  bool c_only;
  int line;
};

struct model {
  struct group groups[MAX_GROUPS];
  size_t group_count;
  struct group fortran_constants;
  struct function callbacks[MAX_GROUPS];
  size_t callback_count;
  struct function *functions[MAX_FUNCTIONS]; /* in strcmp order */
  size_t function_count;
};

#define FOR_EACH(type, item, array, count)                                                         \
  for (const type *item = (array); (item) < (array) + (count); (item)++)
#define FOR_GROUPS(g, model) FOR_EACH(struct group, g, (model)->groups, (model)->group_count)
#define FOR_MEMBERS(c, group) FOR_EACH(struct constant, c, (group)->members, (group)->member_count)
#define FOR_CALLBACKS(f, model)                                                                    \
  FOR_EACH(struct function, f, (model)->callbacks, (model)->callback_count)
#define FOR_PARAMETERS(p, f) FOR_EACH(struct parameter, p, (f)->parameters, (f)->parameter_count)
/* The list ends with a null. */
#define FOR_FUNCTIONS(f, model)                                                                    \
  for (const struct function *const *at_ = (const struct function *const *)(model)->functions,     \
                                    *(f) = *at_;                                                   \
       (f); (f) = *++at_)

/* parse.c. A mistake ends the program with the file, line and cause. */
const struct model *read_model(const char *path);

/* check.c. Prints "PATH:LINE: cause" and ends the program. Line 0 is the whole file. An output
 * calls it for an entry that it cannot handle. */
_Noreturn void fail_at_line(int line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* kinds.c */
const struct kind *find_kind(const char *name);
const struct kind *add_kind(struct kind kind);

/* query.c */
bool is_kind(const struct parameter *p, const char *kind_name);
bool is_array(const struct parameter *p);
const struct parameter *find_parameter(const struct function *f, const char *name);
const struct parameter *first_of_kind(const struct function *f, const char *kind_name);
const struct function *find_function(const struct model *model, const char *name);
/* The first communicator that is an input, or null. Lengths such as @peers follow from it. */
const struct parameter *communicator_of(const struct function *f);
/* The root of a function that has the option `rooted`, or null. */
const struct parameter *root_of(const struct function *f);
/* The request that a function starts, if it starts one. */
const struct parameter *started_request(const struct function *f);
/* Whether it makes or frees an object, or works on files, text or callbacks: no inner loop has it.
 */
bool is_seldom(const struct function *f);
/* Whether the wrapper looks for the function in the vendor's library. */
bool needs_vendor(const struct function *f);
/* The predefined handles and other late-bound constants in strcmp order, ended by a null name. */
const struct constant *late_bound_constants(const struct model *model);

/* text.c. What these return lives until the program ends. */
void *allocate_zeroed(size_t size);
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* `list`, a separator unless it is empty, and `item`. */
char *joined(const char *list, const char *separator, const char *item);
bool same_string(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
/* The name without MPI_ or MPIX_. */
const char *without_prefix(const char *name);

#endif
