#include "support.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

const char *dummy(const char *format, ...) {
  static _Thread_local char paths[4][PATH_MAX];
  static _Thread_local size_t next;
  char *path = paths[next++ % 4];
  int length = snprintf(path, PATH_MAX, "%s/", DUMMIES);
  va_list values;
  va_start(values, format);
  (void)vsnprintf(path + length, (size_t)(PATH_MAX - length), format, values);
  va_end(values);
  return path;
}

void use_wrapper(const char *name) { setenv("MPITRAMPOLINE_LIB", dummy("%s", name), 1); }

static void *open_library(const char *path, int flags) {
  void *library = dlopen(path, RTLD_LAZY | flags);
  ck_assert_msg(library, "%s: %s", path, dlerror());
  return library;
}

void *open_dummy(const char *name, int flags) { return open_library(dummy("%s", name), flags); }
void *open_trampoline(int flags) { return open_library(TRAMPOLINE, flags); }

void *find(void *library, const char *name) {
  void *address = dlsym(library, name);
  ck_assert_msg(address, "%s", dlerror());
  return address;
}

const struct wrapper_log *wrapper_log(void) {
  return find(open_dummy("lazy/libwrapper.so", RTLD_NOLOAD), "wrapper_log");
}

void run_probes(void *library, bool in_time_for_constructors) {
  for (const struct probe *probe = FUNCTION(library, probes)(); probe->name; probe++) {
    if (probe->needs_redirection == BEFORE_CONSTRUCTORS && !in_time_for_constructors) continue;
    int reached = probe->run();
    ck_assert_msg(reached == VENDOR, "%s reached %d", probe->name, reached);
  }
}

const char *output_of(void (*action)(void), int status) {
  static char text[8192];
  FILE *output = tmpfile();
  ck_assert_ptr_nonnull(output);
  pid_t child = check_fork();
  if (child == 0) {
    dup2(fileno(output), STDOUT_FILENO);
    dup2(fileno(output), STDERR_FILENO);
    action();
    (void)fflush(NULL);
    _exit(EXIT_SUCCESS);
  }
  int result = 0;
  ck_assert_int_eq(waitpid(child, &result, 0), child);
  rewind(output);
  text[fread(text, 1, sizeof text - 1, output)] = '\0';
  (void)fclose(output);
  ck_assert_msg(WIFEXITED(result) && WEXITSTATUS(result) == status, "status %#x: %s", result, text);
  return text;
}

void assert_contains(const char *text, const char *part) {
  ck_assert_msg(strstr(text, part), "\"%s\" is not in: %s", part, text);
}

void assert_refused(void (*action)(void), const char *cause, const char *cure) {
  const char *text = output_of(action, EXIT_FAILURE);
  ck_assert_msg(strstr(text, "mpitrampoline: ") == text, "not ours: %s", text);
  ck_assert_msg(strchr(text, '\n') == text + strlen(text) - 1, "not one line: %s", text);
  assert_contains(text, cause);
  assert_contains(text, cure);
}

int main(void) {
  /* No setting of the user's, and none of the user's wrappers. */
  clearenv();
  use_wrapper("lazy/libwrapper.so");
  Suite *suite = suite_create("loader");
  TCase *cases[] = {binding_tests(), handle_tests(), isolation_tests(),
                    refusal_tests(), table_tests(),  unusual_vendor_tests()};
  for (int i = 0; i < COUNT(cases); i++) {
    tcase_set_timeout(cases[i], 60);
    suite_add_tcase(suite, cases[i]);
  }
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_NORMAL);
  int failures = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
