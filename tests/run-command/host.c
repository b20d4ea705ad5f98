/* A program without MPI, as Python is. It takes NAME=VALUE as a variable to set and any other
 * argument as a module to open, and then calls the last module's main. */
#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  void *module = NULL;
  for (int i = 1; i < argc; i++) {
    if (strchr(argv[i], '='))
      putenv(argv[i]);
    else if (!(module = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL)))
      errx(3, "%s", dlerror());
  }
  int (*module_main)(int, char **) = (int (*)(int, char **))dlsym(module, "main");
  return module_main(1, argv);
}
