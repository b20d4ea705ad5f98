/* Reads mpi-abi.txt into the model. */
#include "check.h"
#include "entries.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct model model;
static struct group *open_group;
static struct function *open_function;

static void close_entry(void) {
  if (open_group && open_group->sort == HANDLES && open_group->member_count == 0)
    fail_at_line(open_group->line, "it needs a null handle");
  if (open_function) finish_function(&model, open_function);
  open_function = NULL;
  open_group = NULL;
}

static void read_entry_line(const struct line *line) {
  if (!line->indented) {
    close_entry();
    const bool is_callback = same_string(line->words[0], "callback");
    if (is_callback || same_string(line->words[0], "function"))
      open_function = read_function(&model, line, is_callback);
    else
      open_group = read_group(&model, line);
  } else if (open_function) {
    read_parameter(&model, open_function, line);
  } else if (open_group) {
    read_constant(&model, open_group, line);
  } else {
    fail_at_line(line->number, "an indented line needs an entry above it");
  }
}

static struct line split_line(char *characters, int number) {
  struct line line = {.number = number, .indented = isblank((unsigned char)*characters)};
  characters[strcspn(characters, "#")] = '\0';
  for (char *word = strtok(characters, " \t\r\n"); word; word = strtok(NULL, " \t\r\n")) {
    if (line.count == MAX_WORDS) fail_at_line(number, "more than %d words", MAX_WORDS);
    line.words[line.count++] = formatted("%s", word);
  }
  return line;
}

static int by_name(const void *a, const void *b) {
  return strcmp((*(struct function *const *)a)->name, (*(struct function *const *)b)->name);
}

void read_lines(const char *path, void (*take)(const struct line *)) {
  checked_path = path;
  FILE *file = fopen(path, "r");
  if (!file) fail_at_line(0, "%s", strerror(errno));
  static char *characters; /* stays reachable if a mistake ends the program */
  static size_t capacity;
  for (int number = 1; getline(&characters, &capacity, file) >= 0; number++) {
    const bool byte_order_mark = number == 1 && starts_with(characters, "\xEF\xBB\xBF");
    const struct line line = split_line(characters + (byte_order_mark ? 3 : 0), number);
    if (line.count) take(&line);
  }
  if (ferror(file)) fail_at_line(0, "%s", strerror(errno));
  fclose(file);
}

const struct model *read_model(const char *path) {
  read_lines(path, read_entry_line);
  close_entry();
  qsort(model.functions, model.function_count, sizeof(struct function *), by_name);
  check_functions(&model);
  return &model;
}
