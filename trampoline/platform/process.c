#include "process.h"

#include "../support/text.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first line of /proc/PID/FILE that `wanted` accepts, for the caller to free, or null. */
static char *find_line(pid_t process, const char *file_name, bool (*wanted)(const char *line)) {
  char *path = text_format("/proc/%ld/%s", (long)process, file_name);
  FILE *file = fopen(path, "re");
  free(path);
  if (!file) return NULL;
  char *line = NULL;
  size_t capacity = 0;
  bool found = false;
  while (!found && getline(&line, &capacity, file) >= 0) found = wanted(line);
  (void)fclose(file);
  if (found) return line;
  free(line);
  return NULL;
}

static const char parent_label[] = "PPid:";

static bool names_parent(const char *line) {
  return strncmp(line, parent_label, strlen(parent_label)) == 0;
}

pid_t process_parent(pid_t process) {
  char *line = find_line(process, "status", names_parent);
  pid_t parent = line ? (pid_t)strtol(line + strlen(parent_label), NULL, 10) : 0;
  free(line);
  return parent;
}

/* Frees `link`. */
static char *read_link(char *link) {
  char target[PATH_MAX];
  ssize_t length = readlink(link, target, sizeof target);
  free(link);
  return length > 0 && length < PATH_MAX ? text_format("%.*s", (int)length, target) : NULL;
}

pid_t process_self(void) {
  char *number = read_link(text_copy("/proc/self"));
  pid_t self = number ? (pid_t)strtol(number, NULL, 10) : 0;
  free(number);
  return self;
}

char *process_executable(pid_t process) {
  return read_link(text_format("/proc/%ld/exe", (long)process));
}

char *process_option(pid_t process, const char *option) {
  char *path = text_format("/proc/%ld/cmdline", (long)process), *word = NULL;
  FILE *file = fopen(path, "re");
  free(path);
  if (!file) return NULL;
  size_t capacity = 0;
  bool found = false;
  while (!found && getdelim(&word, &capacity, '\0', file) >= 0) found = strcmp(word, option) == 0;
  found = found && getdelim(&word, &capacity, '\0', file) >= 0;
  (void)fclose(file);
  if (found) return word;
  free(word);
  return NULL;
}

char *path_without_links(const char *path) {
  int file = open(path, O_PATH | O_CLOEXEC);
  if (file < 0) return NULL;
  char *real_path = read_link(text_format("/proc/self/fd/%d", file));
  close(file);
  return real_path ? real_path : realpath(path, NULL);
}

static bool maps_mpi_library(const char *line) {
  const char *file_name = strrchr(line, '/');
  return file_name && strstr(file_name, "/libmpi");
}

bool process_uses_mpi(pid_t process) {
  char *line = find_line(process, "maps", maps_mpi_library);
  bool found = line != NULL;
  free(line);
  return found;
}
