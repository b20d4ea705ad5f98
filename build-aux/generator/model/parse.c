/* Reads mpi-abi.txt into the model. */
#include "check.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 12 };

struct line {
  int number;
  bool indented;
  char *words[MAX_WORDS + 1]; /* ends with a null */
  size_t count;
};

struct flag {
  const char *name;
  bool *set;
  const char **value; /* for NAME=VALUE */
};

static struct model model;
static struct group *open_group;
static int open_group_line;
static struct function *open_function;

static void expect_words(const struct line *line, size_t least, size_t most, const char *form) {
  if (line->count < least || line->count > most) fail_at_line(line->number, "expected `%s`", form);
}

static const char *identifier(const struct line *line, const char *word) {
  for (const char *c = word; *c; c++)
    if (!(isalpha((unsigned char)*c) || *c == '_' || (c > word && isdigit((unsigned char)*c))))
      fail_at_line(line->number, "`%s` is no C name", word);
  return word;
}

static const char *mpi_name(const struct line *line, const char *word) {
  if (!starts_with(word, "MPI_") && !starts_with(word, "MPIX_"))
    fail_at_line(line->number, "`%s` must start with MPI_ or MPIX_", word);
  return identifier(line, word);
}

static const struct kind *known_kind(const struct line *line, const char *name) {
  const struct kind *kind = find_kind(name);
  if (!kind)
    fail_at_line(line->number, "unknown kind `%s`; declare it above, or see kinds.c", name);
  return kind;
}

static const struct kind *new_kind(const struct line *line, struct kind kind) {
  if (find_kind(identifier(line, kind.name)))
    fail_at_line(line->number, "the kind `%s` exists already", kind.name);
  return add_kind(kind);
}

static void read_options(const struct line *line, size_t first, const struct flag *flags) {
  for (char *const *word = line->words + first; *word; word++) {
    char *value = strchr(*word, '=');
    if (value) *value++ = '\0';
    const struct flag *flag = flags;
    while (flag->name && !same_string(flag->name, *word)) flag++;
    if (!flag->name) fail_at_line(line->number, "unknown option `%s`", *word);
    if (flag->set && value) fail_at_line(line->number, "the option `%s` takes no value", *word);
    if (!flag->set && (!value || !*value)) fail_at_line(line->number, "expected `%s=NAME`", *word);
    if (flag->set)
      *flag->set = true;
    else
      *flag->value = value;
  }
}

static struct function *new_function(int line, bool is_callback) {
  if (is_callback ? model.callback_count == MAX_GROUPS : model.function_count == MAX_FUNCTIONS - 1)
    fail_at_line(line, "too many entries; raise the limit in model.h");
  if (is_callback) return &model.callbacks[model.callback_count++];
  return model.functions[model.function_count++] = allocate_zeroed(sizeof(struct function));
}

static void start_function(const struct line *line, bool is_callback) {
  expect_words(line, 2, MAX_WORDS, formatted("%s NAME OPTION...", line->words[0]));
  struct function *f = open_function = new_function(line->number, is_callback);
  f->name = mpi_name(line, line->words[1]);
  f->stem = without_prefix(f->name);
  f->is_callback = is_callback;
  f->line = line->number;
  const char *returns = NULL;
  const struct flag flags[] = {{"large", &f->large, NULL},
                               {"collective", &f->collective, NULL},
                               {"mpix", &f->mpix, NULL},
                               {"completes", &f->completes, NULL},
                               {"file_errors", &f->file_errors, NULL},
                               {"manual", &f->manual, NULL},
                               {"local", &f->local, NULL},
                               {"c_only", &f->c_only, NULL},
                               {"removed", &f->removed, NULL},
                               {"returns", NULL, &returns},
                               {"same_as", NULL, &f->same_as},
                               {NULL, NULL, NULL}};
  read_options(line, 2, flags);
  if (returns) f->returns = known_kind(line, returns);
  if (is_callback)
    new_kind(line, (struct kind){.name = f->name,
                                 .form = FORM_CALLBACK,
                                 .type = f->name,
                                 .large_type = f->large ? formatted("%s_c", f->name) : NULL,
                                 .pointer = true});
}

static void add_parameter(const struct line *line) {
  expect_words(line, 3, MAX_WORDS, "NAME in|out|inout KIND OPTION...");
  if (open_function->parameter_count == MAX_PARAMETERS)
    fail_at_line(line->number, "more than %d parameters", MAX_PARAMETERS);
  if (find_parameter(open_function, line->words[0]))
    fail_at_line(line->number, "a second parameter `%s`", line->words[0]);
  struct parameter *p = &open_function->parameters[open_function->parameter_count++];
  p->name = identifier(line, line->words[0]);
  p->line = line->number;

  static const char *const directions[] = {[IN] = "in", [OUT] = "out", [INOUT] = "inout"};
  while (p->direction < INOUT && !same_string(directions[p->direction], line->words[1]))
    p->direction++;
  if (!same_string(directions[p->direction], line->words[1]))
    fail_at_line(line->number, "`%s` is no direction; use in, out or inout", line->words[1]);

  char *bracket = strchr(line->words[2], '[');
  if (bracket) {
    char *last = bracket + strlen(bracket) - 1;
    if (*last != ']' || last == bracket + 1) fail_at_line(line->number, "expected `KIND[LENGTH]`");
    *bracket = *last = '\0';
    p->length = bracket + 1;
  }
  p->kind = known_kind(line, line->words[2]);
  p->type = p->kind->type;
  const struct flag flags[] = {{"async", &p->async, NULL},   {"byref", &p->byref, NULL},
                               {"root", &p->root, NULL},     {"leaf", &p->leaf, NULL},
                               {"member", &p->member, NULL}, {"raw", &p->raw, NULL},
                               {"of", NULL, &p->of},         {"if", NULL, &p->if_flag},
                               {"unless", NULL, &p->unless}, {NULL, NULL, NULL}};
  read_options(line, 3, flags);
}

/* Checks the function that was being read and adds its large-count form. */
static void close_entry(void) {
  const struct function *small = open_function;
  if (open_group && open_group->sort == HANDLES && open_group->member_count == 0)
    fail_at_line(open_group_line, "it needs a null handle");
  open_function = NULL;
  open_group = NULL;
  if (!small) return;
  check_parameters(small);
  if (!small->large) return;
  struct function *large = new_function(small->line, small->is_callback);
  *large = *small;
  large->name = formatted("%s_c", small->name);
  large->stem = without_prefix(large->name);
  large->small = small;
  large->large = false;
  for (struct parameter *p = large->parameters; p < large->parameters + large->parameter_count; p++)
    if (p->kind->large_type) p->type = p->kind->large_type;
}

static void start_group(const struct line *line) {
  static const struct {
    const char *keyword, *arguments;
    size_t least, most;
    enum form form;
  } sorts[] = {[HANDLES] = {"handles", " KIND TYPE", 3, 3, FORM_HANDLE},
               [OPAQUE] = {"opaque", " KIND TYPE TAG", 4, 4, FORM_OPAQUE},
               [CONSTANTS] = {"constants", "", 1, 1, FORM_PLAIN},
               [ERRORS] = {"errors", "", 1, 1, FORM_PLAIN},
               [ENUM] = {"enum", " KIND [TYPE]", 2, 3, FORM_VALUE},
               [MASK] = {"mask", " KIND", 2, 2, FORM_VALUE},
               [POINTERS] = {"pointers", "", 1, 1, FORM_PLAIN}};
  enum group_sort sort = HANDLES;
  while (sort < POINTERS && !same_string(sorts[sort].keyword, line->words[0])) sort++;
  if (!same_string(sorts[sort].keyword, line->words[0]))
    fail_at_line(line->number, "unknown entry `%s`; a member of an entry is indented",
                 line->words[0]);
  expect_words(line, sorts[sort].least, sorts[sort].most,
               formatted("%s%s", sorts[sort].keyword, sorts[sort].arguments));
  if (model.group_count == MAX_GROUPS)
    fail_at_line(line->number, "more than %d groups", MAX_GROUPS);
  open_group = &model.groups[model.group_count++];
  open_group_line = line->number;
  open_group->sort = sort;
  open_group->tag = line->words[3];
  if (line->count > 1)
    open_group->kind =
        new_kind(line, (struct kind){.name = line->words[1],
                                     .form = sorts[sort].form,
                                     .type = line->count > 2 ? line->words[2] : "int"});
}

static void add_constant(const struct line *line) {
  const bool typed = open_group->sort == POINTERS;
  expect_words(line, typed ? 3 : 2, typed ? 3 : 2, typed ? "NAME VALUE TYPE" : "NAME VALUE");
  char *end = NULL;
  const struct constant constant = {mpi_name(line, line->words[0]),
                                    strtol(line->words[1], &end, 10), line->words[2]};
  if (*end) fail_at_line(line->number, "`%s` is no decimal number", line->words[1]);
  check_constant(&model, open_group, &constant, line->number);
  open_group->members[open_group->member_count++] = constant;
}

static void read_line(char *characters, int number) {
  struct line line = {.number = number, .indented = isblank((unsigned char)*characters)};
  characters[strcspn(characters, "#")] = '\0';
  for (char *word = strtok(characters, " \t\r\n"); word; word = strtok(NULL, " \t\r\n")) {
    if (line.count == MAX_WORDS) fail_at_line(number, "more than %d words", MAX_WORDS);
    line.words[line.count++] = formatted("%s", word);
  }
  if (line.count == 0) return;
  if (!line.indented) {
    close_entry();
    const bool is_callback = same_string(line.words[0], "callback");
    if (is_callback || same_string(line.words[0], "function"))
      start_function(&line, is_callback);
    else
      start_group(&line);
  } else if (open_function) {
    add_parameter(&line);
  } else if (open_group) {
    add_constant(&line);
  } else {
    fail_at_line(number, "an indented line needs an entry above it");
  }
}

static int by_name(const void *a, const void *b) {
  return strcmp((*(struct function *const *)a)->name, (*(struct function *const *)b)->name);
}

const struct model *read_model(const char *path) {
  checked_path = path;
  FILE *file = fopen(path, "r");
  if (!file) fail_at_line(0, "%s", strerror(errno));
  static char *characters; /* stays reachable if a mistake ends the program */
  size_t capacity = 0;
  for (int number = 1; getline(&characters, &capacity, file) >= 0; number++) {
    const bool byte_order_mark = number == 1 && starts_with(characters, "\xEF\xBB\xBF");
    read_line(characters + (byte_order_mark ? 3 : 0), number);
  }
  if (ferror(file)) fail_at_line(0, "%s", strerror(errno));
  fclose(file);
  close_entry();
  qsort(model.functions, model.function_count, sizeof(struct function *), by_name);
  check_functions(&model);
  return &model;
}
