/* The vendor's MPI names lead to the vendor, and the program's to the trampoline. Most tests run
 * twice: with a lazily bound vendor, and with one whose references are read-only. */
#include "support.h"

#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *const bindings[] = {"lazy", "now"};
static const char *folder;
static void *vendor;

/* `first` brings in the trampoline. */
static void start(int binding, const char *first, int scope) {
  folder = bindings[binding];
  setenv("MPITRAMPOLINE_LIB", dummy("%s/libwrapper.so", folder), 1);
  open_dummy(first, scope);
  vendor = dlopen(dummy("%s/libvendor.so", folder), RTLD_LAZY | RTLD_NOLOAD);
  ck_assert_ptr_nonnull(vendor);
}

static void start_with_tool(int binding) { start(binding, "libtool.so", RTLD_GLOBAL); }

static void *open_as_vendor(const char *file, int flags) {
  void *library = FUNCTION(vendor, vendor_dlopen)(file, RTLD_LAZY | flags);
  ck_assert_msg(library, "%s", dlerror());
  return library;
}

static void *open_plugin(const char *name, int flags) {
  return open_as_vendor(dummy("%s/plugins/%s", folder, name), flags);
}

static void assert_apart(void *library) { run_probes(library, true); }

START_TEST(vendor_calls_itself) {
  start_with_tool(_i);
  assert_apart(vendor);
}

START_TEST(vendor_calls_itself_under_a_local_trampoline) {
  start(_i, "libtool.so", RTLD_LOCAL);
  run_probes(vendor, __GLIBC_PREREQ(2, 31)); /* which a forerunner needs */
}

START_TEST(plugin_calls_the_vendor) {
  start_with_tool(_i);
  assert_apart(open_plugin("libunlinked.so", RTLD_LOCAL));
  dlclose(open_plugin("libplugin.so", RTLD_LOCAL));
  ck_assert_ptr_null(dlopen(dummy("%s/plugins/libplugin.so", folder), RTLD_LAZY | RTLD_NOLOAD));
  assert_apart(open_plugin("libplugin.so", RTLD_GLOBAL));
}

START_TEST(dependency_of_a_plugin_calls_the_vendor) {
  start_with_tool(_i);
  assert_apart(open_plugin("libouter.so", RTLD_LOCAL));
}

static const char *const relative_names[] = {"libplugin.so", "$ORIGIN/plugins/libplugin.so",
                                             "${ORIGIN}/plugins/libplugin.so"};

START_TEST(plugin_is_found_from_the_vendor) {
  start_with_tool(0);
  assert_apart(open_as_vendor(relative_names[_i], RTLD_LOCAL));
}

START_TEST(missing_plugin_keeps_its_message) {
  start_with_tool(0);
  ck_assert_ptr_null(FUNCTION(vendor, vendor_dlopen)("libabsent.so", RTLD_LAZY));
  assert_contains(dlerror(), "libabsent.so: cannot open shared object file");
  assert_apart(open_plugin("libplugin.so", RTLD_LOCAL));
}

START_TEST(dlsym_keeps_its_caller) {
  start_with_tool(0);
  void *(*lookup)(void *, const char *) = FUNCTION(vendor, vendor_dlsym);
  void *base = open_dummy("libbase.so", RTLD_NOLOAD);
  ck_assert_ptr_eq(lookup(RTLD_NEXT, "layer"), find(base, "layer"));
  ck_assert_ptr_eq(lookup(RTLD_DEFAULT, "layer"), find(vendor, "layer"));
  ck_assert_ptr_eq(lookup(base, "layer"), find(base, "layer"));
}

/* UCX does this before it hooks dlopen itself. */
START_TEST(dlopen_from_dlsym_is_redirected_too) {
  start_with_tool(0);
  void *address = FUNCTION(vendor, vendor_dlsym)(RTLD_NEXT, "dlopen");
  void *(*open_library)(const char *, int) = __extension__(__typeof__(&dlopen)) address;
  assert_apart(open_library(dummy("lazy/plugins/libplugin.so"), RTLD_LAZY));
}

START_TEST(objects_of_the_program_are_left_alone) {
  start_with_tool(0);
  void *module = open_as_vendor(dummy("liblate.so"), RTLD_LOCAL);
  ck_assert_int_eq(FUNCTION(module, module_finalize)(), TOOL);
  void *unlinked = open_dummy("lazy/plugins/libunlinked.so", RTLD_LOCAL);
  ck_assert_ptr_eq(open_plugin("libunlinked.so", RTLD_LOCAL), unlinked);
  ck_assert_int_eq(FUNCTION(unlinked, probes)()->run(), TOOL);
}

/* The protections of a file's mappings, in order. */
static void read_protections(const char *path, char list[static 64]) {
  char file[PATH_MAX];
  char line[2 * PATH_MAX];
  FILE *maps = fopen("/proc/self/maps", "r");
  ck_assert(maps && realpath(path, file));
  *list = '\0';
  while (fgets(line, sizeof line, maps))
    if (strstr(line, file) && strlen(list) < 56) strncat(list, strchr(line, ' '), 5);
  (void)fclose(maps);
  ck_assert_str_ne(list, "");
}

START_TEST(page_protection_is_restored) {
  char native[64];
  char redirected[64];
  vendor = open_dummy("now/libvendor.so", RTLD_LOCAL);
  read_protections(dummy("now/libvendor.so"), native);
  start_with_tool(1);
  read_protections(dummy("now/libvendor.so"), redirected);
  ck_assert_str_eq(redirected, native);
}

START_TEST(vendor_was_already_loaded) {
  ck_assert_ptr_nonnull(dlopen(dummy("%s/libvendor.so", bindings[_i]), RTLD_LAZY));
  start_with_tool(_i);
  assert_apart(vendor);
  assert_apart(open_plugin("libplugin.so", RTLD_LOCAL));
}

START_TEST(preloaded_libraries_are_the_vendors) {
  char list[3 * PATH_MAX];
  (void)snprintf(list, sizeof list, ":%s::%s", dummy("libbase.so"),
                 dummy("%s/plugins/libplugin.so", bindings[_i]));
  setenv("MPITRAMPOLINE_PRELOAD", list, 1);
  start(_i, "liblate.so", RTLD_LOCAL);
  ck_assert_int_eq(FUNCTION(RTLD_DEFAULT, layer)(), BASE);
  run_probes(RTLD_DEFAULT, false);
  run_probes(vendor, false);
  ck_assert_int_eq(FUNCTION(open_dummy("liblate.so", RTLD_NOLOAD), module_finalize)(), WRAPPER);
}

/* A local trampoline needs a forerunner. With one free descriptor it cannot have one. */
START_TEST(works_without_a_forerunner) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  setenv("MPITRAMPOLINE_LIB", dummy("%s/libwrapper.so", bindings[_i]), 1);
  void *tool = open_dummy("libtool.so", RTLD_LOCAL);
  struct rlimit limit;
  int lowest_free = dup(STDERR_FILENO);
  ck_assert(close(lowest_free) == 0 && getrlimit(RLIMIT_NOFILE, &limit) == 0);
  ck_assert(setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest_free + 1, limit.rlim_max}) ==
            0);
  (__extension__(void (*)(void)) find(tool, "mpitrampoline_init"))();
  start_with_tool(_i);
  void *plugin = open_plugin("libouter.so", RTLD_LOCAL);
  ck_assert(setrlimit(RLIMIT_NOFILE, &limit) == 0);
  run_probes(vendor, false);
  run_probes(plugin, false);
}

/* Open MPI opens its plug-ins with RTLD_GLOBAL, under Python too. */
START_TEST(global_vendor_does_not_capture_local_modules) {
  start(0, "libwith_tool.so", RTLD_LOCAL);
  assert_apart(open_plugin("libplugin.so", RTLD_GLOBAL));
  ck_assert_int_eq(FUNCTION(open_dummy("libwith_tool.so", RTLD_NOLOAD), module_finalize)(), TOOL);
  ck_assert_int_eq(FUNCTION(open_dummy("liblate.so", RTLD_LOCAL), module_finalize)(), TOOL);
}

static void *open_and_close(void *plugin_name) {
  for (int round = 0; round < 300; round++) {
    void *plugin = open_plugin(plugin_name, RTLD_LOCAL);
    void *module = open_dummy("liblate.so", RTLD_LOCAL);
    assert_apart(plugin);
    ck_assert_int_eq(FUNCTION(module, module_finalize)(), TOOL);
    dlclose(plugin);
    dlclose(module);
  }
  return NULL;
}

START_TEST(threads_open_plugins_and_modules_at_once) {
  static char names[][16] = {"libplugin.so", "libunlinked.so", "libouter.so"};
  start_with_tool(_i);
  pthread_t threads[8];
  for (int i = 0; i < COUNT(threads); i++)
    ck_assert_int_eq(pthread_create(&threads[i], NULL, open_and_close, names[i % COUNT(names)]), 0);
  for (int i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
}

TCase *isolation_tests(void) {
  TCase *tests = tcase_create("isolation");
  tcase_add_loop_test(tests, vendor_calls_itself, 0, COUNT(bindings));
  tcase_add_loop_test(tests, vendor_calls_itself_under_a_local_trampoline, 0, COUNT(bindings));
  tcase_add_loop_test(tests, plugin_calls_the_vendor, 0, COUNT(bindings));
  tcase_add_loop_test(tests, dependency_of_a_plugin_calls_the_vendor, 0, COUNT(bindings));
  tcase_add_loop_test(tests, plugin_is_found_from_the_vendor, 0, COUNT(relative_names));
  tcase_add_test(tests, missing_plugin_keeps_its_message);
  tcase_add_test(tests, dlsym_keeps_its_caller);
  tcase_add_test(tests, dlopen_from_dlsym_is_redirected_too);
  tcase_add_test(tests, objects_of_the_program_are_left_alone);
  tcase_add_test(tests, page_protection_is_restored);
  tcase_add_loop_test(tests, vendor_was_already_loaded, 0, COUNT(bindings));
  tcase_add_loop_test(tests, preloaded_libraries_are_the_vendors, 0, COUNT(bindings));
  tcase_add_loop_test(tests, works_without_a_forerunner, 0, COUNT(bindings));
  tcase_add_test(tests, global_vendor_does_not_capture_local_modules);
  tcase_add_loop_test(tests, threads_open_plugins_and_modules_at_once, 0, COUNT(bindings));
  return tests;
}
