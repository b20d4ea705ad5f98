#include "dependencies.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRACE_VARIABLE "LD_TRACE_LOADED_OBJECTS"

struct dependency *dependency_add(struct dependency **list, const char *name, const char *path) {
  while (*list) list = &(*list)->next;
  *list = resized_or_exit(NULL, sizeof **list);
  **list = (struct dependency){NULL, text_copy(name), text_copy(path), elf_file_open(path)};
  return *list;
}

void dependencies_free(struct dependency *list) {
  while (list) {
    struct dependency *next = list->next;
    elf_file_close(&list->file);
    free(list->name);
    free(list->path);
    free(list);
    list = next;
  }
}

/* It has no base of its own where it was started as the program. */
static const char *dynamic_linker(void) {
  Dl_info linker;
  return dladdr((void *)getauxval(AT_BASE), &linker) ? linker.dli_fname : "/proc/self/exe";
}

static char **trace_environment(bool audited) {
  size_t count = 0;
  while (environ[count]) count++;
  char **variables = resized_or_exit(NULL, (count + 2) * sizeof *variables);
  char **next = variables;
  for (size_t i = 0; i < count; i++)
    if (audited || !text_starts_with(environ[i], "LD_AUDIT=")) *next++ = environ[i];
  *next++ = TRACE_VARIABLE "=1";
  *next = NULL;
  return variables;
}

/* A line is "\tNAME => PATH (0xADDRESS)", "\tNAME => not found" or "\tPATH (0xADDRESS)". */
static void add_line(struct dependency **list, char *line) {
  static const char arrow[] = " => ";
  if (*line++ != '\t') return;
  char *address = strrchr(line, '(');
  if (address) address[-1] = '\0';
  char *path = strstr(line, arrow);
  if (path) *path = '\0';
  dependency_add(list, line, !address ? "" : path ? path + strlen(arrow) : line);
}

/* Adds to the list, and returns the exit status, or -1. */
static int trace(const char *path, bool audited, struct dependency **list) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return -1;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  if (!audited) posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  char *arguments[] = {(char *)dynamic_linker(), (char *)path, NULL};
  char **variables = trace_environment(audited);
  pid_t child = 0;
  bool started = posix_spawn(&child, arguments[0], &actions, NULL, arguments, variables) == 0;
  free(variables);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  /* A signal for the program must not cut the list short. */
  char *text = NULL;
  size_t length = 0;
  for (ssize_t got = 1; got > 0; length += got > 0 ? (size_t)got : 0) {
    text = resized_or_exit(text, length + BUFSIZ);
    got = TEMP_FAILURE_RETRY(read(ends[0], text + length, BUFSIZ));
  }
  text[length] = '\0';
  close(ends[0]);
  for (char *rest = text; rest;) add_line(list, strsep(&rest, "\n"));
  free(text);

  int status = 0;
  bool ended = started && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child;
  return ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

struct dependency *dependencies_read(const char *path) {
  struct dependency *list = NULL;
  if (elf_file_needed(&dependency_add(&list, path, path)->file, 0)) trace(path, false, &list);
  return list;
}

bool auditors_accept(const char *path) {
  struct dependency *list = NULL;
  int status = trace(path, true, &list);
  dependencies_free(list);
  return status != EXIT_FAILURE; /* the dynamic linker's own failures give 127 */
}

bool is_only_traced(void) { return getenv(TRACE_VARIABLE); }
