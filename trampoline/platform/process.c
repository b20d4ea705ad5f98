#include "process.h"

#include "../common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

char *process_executable(pid_t process) {
  char *link = text_format("/proc/%ld/exe", (long)process);
  char *path = realpath(link, NULL);
  free(link);
  return path;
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
