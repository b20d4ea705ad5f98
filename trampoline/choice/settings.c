#include "settings.h"

#include "../common/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *trim(char *text) {
  while (isspace((unsigned char)*text)) text++;
  size_t length = strlen(text);
  while (length > 0 && isspace((unsigned char)text[length - 1])) text[--length] = '\0';
  return text;
}

/* Null for a key that a later release added. */
static char **field(struct settings *settings, const char *key) {
  if (strcmp(key, "launcher") == 0) return &settings->launcher;
  if (strcmp(key, "started_by") == 0) return &settings->started_by;
  if (strcmp(key, "default") == 0) return &settings->default_wrapper;
  return NULL;
}

/* Returns what is wrong with the line, or null. */
static const char *parse_line(char *line, struct settings *settings, bool *has_format) {
  line = trim(line);
  if (*line == '\0' || *line == '#') return NULL;
  char *equals = strchr(line, '=');
  if (!equals) return "expected 'key = value'; correct or remove the line";
  *equals = '\0';
  const char *key = trim(line);
  const char *value = trim(equals + 1);
  if (!*has_format) {
    *has_format = true;
    if (strcmp(key, "format") != 0 || !*value || value[strspn(value, "0123456789")])
      return "the file must start with 'format = " SETTINGS_FORMAT "', alone on its line";
    if (strcmp(value, SETTINGS_FORMAT) != 0)
      return "this release reads format " SETTINGS_FORMAT " only; upgrade mpi-trampoline";
  }
  char **target = field(settings, key);
  if (target) {
    free(*target);
    *target = *value ? text_copy(value) : NULL;
  }
  return NULL;
}

/* Returns the error, or null. */
static char *parse_file(const char *path, struct settings *settings) {
  FILE *file = fopen(path, "re");
  if (!file) {
    if (errno == ENOENT || errno == ENOTDIR) return NULL;
    return text_format("cannot read %s: %s", path, strerror(errno));
  }
  char *line = NULL;
  size_t capacity = 0;
  size_t number = 0;
  bool has_format = false;
  const char *fault = NULL;
  while (!fault && getline(&line, &capacity, file) >= 0) {
    number++;
    fault = parse_line(line, settings, &has_format);
  }
  char *error = NULL;
  if (fault)
    error = text_format("%s:%zu: %s", path, number, fault);
  else if (ferror(file))
    error = text_format("cannot read %s: %s", path, strerror(errno));
  free(line);
  (void)fclose(file);
  return error;
}

struct settings settings_read(const char *directory, const char *file_name) {
  struct settings settings = {0};
  char *path = text_format("%s/%s", directory, file_name);
  char *error = parse_file(path, &settings);
  free(path);
  if (error) settings_free(&settings);
  settings.error = error;
  return settings;
}

struct settings settings_of_wrapper(const char *wrapper_path) {
  char *real_path = realpath(wrapper_path, NULL);
  char *directory = text_directory(real_path ? real_path : wrapper_path);
  struct settings settings = settings_read(directory, "wrapper.conf");
  free(directory);
  free(real_path);
  return settings;
}

void settings_free(struct settings *settings) {
  free(settings->launcher);
  free(settings->started_by);
  free(settings->default_wrapper);
  free(settings->error);
  *settings = (struct settings){0};
}
