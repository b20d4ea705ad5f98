/* mpitrampoline info. It loads the wrapper as a program would. */
#include "gpu_support.h"
#include "subcommands.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/choice/choice.h"
#include "trampoline/choice/settings.h"
#include "trampoline/choice/vendor_launcher.h"
#include "trampoline/loader/open_wrapper.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"

#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

static const char *const support_names[] = {[MPT_NATIVE] = "native",
                                            [MPT_PROVIDED] = "provided",
                                            [MPT_UNSUPPORTED] = "unsupported",
                                            [MPT_AMENDED] = "amended"};

static void print_field(const char *label, const char *value) { printf("%-11s%s\n", label, value); }

static char *find_wrapper(const char *name_or_path, char **why) {
  if (!name_or_path) return choose_wrapper(why);
  struct catalog catalog = catalog_read();
  char *path = catalog_resolve(&catalog, name_or_path, why);
  catalog_free(&catalog);
  if (path) {
    free(*why);
    *why = text_copy("it is named on the command line");
  }
  return path;
}

static void print_launcher(const char *wrapper_path) {
  struct settings settings = settings_of_wrapper(wrapper_path);
  if (settings.error) errx(EXIT_FAILURE, "%s", settings.error);
  if (!settings.launcher) find_vendor_launcher(wrapper_path, &settings);
  const char *given = variable_value("MPITRAMPOLINE_MPIEXEC");
  char *launcher = given ? text_format("%s (from MPITRAMPOLINE_MPIEXEC)", given)
                         : text_copy(settings.launcher ? settings.launcher : "none recorded");
  print_field("launcher:", launcher);
  if (settings.started_by) print_field("accepts:", settings.started_by);
  free(launcher);
  settings_free(&settings);
}

static void print_support(const struct mpt_binding *binding) {
  size_t counts[MPT_AMENDED + 1] = {0};
  for (size_t i = 0; i < binding->function_count; i++) counts[binding->functions[i].support]++;
  char *text = text_format("%zu native, %zu amended, %zu provided by the wrapper, %zu unsupported",
                           counts[MPT_NATIVE], counts[MPT_AMENDED], counts[MPT_PROVIDED],
                           counts[MPT_UNSUPPORTED]);
  print_field("functions:", text);
  free(text);
  if (counts[MPT_UNSUPPORTED] == 0) return;

  printf("unsupported:");
  size_t column = LINE_WIDTH;
  for (size_t i = 0; i < binding->function_count; i++) {
    const struct mpt_function *function = &binding->functions[i];
    if (function->support != MPT_UNSUPPORTED) continue;
    size_t width = 1 + strlen(function->name);
    if (column + width > LINE_WIDTH) column = (size_t)printf("\n ");
    printf(" %s", function->name);
    column += width;
  }
  putchar('\n');
}

static void print_functions(const struct mpt_binding *binding) {
  for (size_t i = 0; i < binding->function_count; i++)
    printf("%s %s\n", binding->functions[i].name, support_names[binding->functions[i].support]);
}

int command_info(char **arguments) {
  const char *name_or_path = NULL;
  bool only_functions = false;
  for (; *arguments; arguments++) {
    if (strcmp(*arguments, "--functions") == 0)
      only_functions = true;
    else if (name_or_path || **arguments == '-')
      refuse_argument(*arguments);
    else
      name_or_path = *arguments;
  }

  char *why = NULL;
  char *path = find_wrapper(name_or_path, &why);
  if (!path) errx(EXIT_FAILURE, "%s", why);
  if (!only_functions) {
    print_field("wrapper:", path);
    print_field("because:", why);
    (void)fflush(stdout); /* these two help most when the loading fails */
  }
  free(why);
  const struct mpt_wrapper *wrapper =
      preload_libraries(dlopen, &why) ? open_wrapper(path, dlopen, NULL, &why) : NULL;
  const struct mpt_binding *binding =
      wrapper ? bind_wrapper(wrapper, (struct mpt_host){.handles = MPT_HANDLES_LATE}, &why) : NULL;
  if (!binding) errx(EXIT_FAILURE, "%s", why);

  char *mismatch = NULL;
  if (only_functions) {
    print_functions(binding);
  } else {
    print_field("vendor:", binding->vendor_version);
    print_field("library:", wrapper->vendor_library);
    print_launcher(path);
    char *gpu = describe_gpu_support(binding);
    print_field("GPU:", gpu);
    free(gpu);
    print_support(binding);
    mismatch = launcher_mismatch(path, wrapper->family);
  }
  if (mismatch) errx(EXIT_FAILURE, "%s", mismatch);
  free(path);
  return EXIT_SUCCESS;
}
