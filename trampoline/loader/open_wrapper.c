#include "open_wrapper.h"

#include "../choice/vendor_files.h"
#include "../platform/elf_symbols.h"
#include "../support/text.h"
#include "../support/variables.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHOOSE                                                                                     \
  "Set MPITRAMPOLINE_LIB to an MPI's library or prefix, to a libwrapper.so, or to a name from "    \
  "`mpitrampoline list`."
#define BUILD "Build a wrapper with `mpitrampoline wrap NAME --mpicc PATH`."

static void *wrapper_handle;
static symbol_lookup *find_in_vendor;

__attribute__((format(printf, 2, 3))) static bool refuse(char **why, const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (vasprintf(why, format, values) < 0) abort();
  va_end(values);
  return false;
}

/* dlopen says what else may be wrong with it. */
static bool check_file(const char *path, bool *is_library, char **why) {
  struct elf_file file = elf_file_open(path);
  enum elf_file_state state = file.state;
  if (state == ELF_FILE_UNREADABLE)
    return refuse(why, "cannot open the wrapper %s: %s. " CHOOSE, path, strerror(errno));
  *is_library = is_mpi_file(&file) && !elf_file_defines(&file, MPT_WRAPPER_SYMBOL, NULL);
  elf_file_close(&file);
  if (state == ELF_FILE_OTHER_MACHINE)
    return refuse(why, "%s was built for another processor. " CHOOSE, path);
  if (state == ELF_FILE_DIRECTORY || state == ELF_FILE_SPECIAL)
    return refuse(why, "%s is %s, not a wrapper. " CHOOSE, path,
                  state == ELF_FILE_DIRECTORY ? "a directory" : "a special file");
  if (state == ELF_FILE_TRUNCATED)
    return refuse(why, "the wrapper %s is truncated. Copy or build it again.", path);
  return true;
}

static bool load(const char *path, library_opener *open_library, char **why) {
  /* Lazy, as for a program that links the vendor: binding thousands of functions takes time. */
  wrapper_handle = open_library(path, RTLD_LAZY | RTLD_LOCAL);
  if (wrapper_handle) return true;
  const char *error = dlerror();
  if (text_starts_with(error, path) && !strstr(error, "undefined symbol"))
    return refuse(why, "cannot load the wrapper %s. " CHOOSE, error);
  return refuse(why,
                "the wrapper %s cannot load its MPI library (%s). Restore that library, check "
                "LD_LIBRARY_PATH, or build the wrapper again with `mpitrampoline wrap`.",
                path, error);
}

static void *find_symbol(const char *name) {
  return find_in_vendor ? find_in_vendor(name) : dlsym(wrapper_handle, name);
}

static bool check_contract(const char *path, const struct mpt_wrapper *wrapper, char **why) {
  if (!wrapper)
    return refuse(why,
                  "%s is not a wrapper of mpi-trampoline, and no MPI library either; wrappers of "
                  "other projects, such as "
                  "MPIwrapper, do not fit. " BUILD,
                  path);
  if (wrapper->abi_major != MPT_ABI_MAJOR)
    return refuse(why,
                  "the wrapper %s has ABI version %u.%u, but this trampoline needs %d.x. Build it "
                  "again with this installation's `mpitrampoline wrap`.",
                  path, wrapper->abi_major, wrapper->abi_minor, MPT_ABI_MAJOR);
  return true;
}

/* Libraries are found by soname, and several vendors share libmpi.so.12. */
static bool check_vendor(const char *path, const struct mpt_wrapper *wrapper, char **why) {
  Dl_info loaded;
  struct stat wanted_file;
  struct stat loaded_file;
  if (!wrapper->vendor_library)
    return refuse(why, "%s serves a whole family. Name the MPI's library instead.", path);
  if (!dladdr(find_symbol("MPI_Init"), &loaded))
    return refuse(why, "the wrapper %s is linked with no MPI library. " BUILD, path);
  if (strcmp(loaded.dli_fname, wrapper->vendor_library) == 0) return true;
  if (stat(wrapper->vendor_library, &wanted_file) != 0)
    return refuse(why,
                  "the wrapper %s was built for %s: %s. Restore that library, or build the "
                  "wrapper again with `mpitrampoline wrap`.",
                  path, wrapper->vendor_library, strerror(errno));
  if (stat(loaded.dli_fname, &loaded_file) != 0 || loaded_file.st_dev != wanted_file.st_dev ||
      loaded_file.st_ino != wanted_file.st_ino)
    return refuse(why,
                  "the wrapper %s was built for %s, but %s was loaded in its place. Take that "
                  "library out of LD_LIBRARY_PATH, LD_PRELOAD and the program, or build a wrapper "
                  "for it with `mpitrampoline wrap`.",
                  path, wrapper->vendor_library, loaded.dli_fname);
  return true;
}

bool preload_libraries(library_opener *open_library, char **why) {
  const char *list = variable_value("MPITRAMPOLINE_PRELOAD");
  bool loaded = true;
  while (loaded && list && *(list += strspn(list, ":"))) {
    size_t length = strcspn(list, ":");
    char *name = strndup(list, length);
    if (!name) abort();
    if (!open_library(name, RTLD_LAZY | RTLD_GLOBAL))
      loaded = refuse(why, "cannot preload %s (%s). Correct or unset MPITRAMPOLINE_PRELOAD.", name,
                      dlerror());
    free(name);
    list += length;
  }
  return loaded;
}

/* A library with no run path counts on that of a program from its own mpicc, or on its module. */
static void open_neighbors(const char *path, library_opener *open_library, int depth) {
  struct elf_file file = elf_file_open(path);
  char *folder = text_directory(path);
  const char *name = NULL;
  for (size_t i = 0; depth > 0 && !elf_file_run_path(&file) && (name = elf_file_needed(&file, i));
       i++) {
    char *beside = text_format("%s/%s", folder, name);
    if (access(beside, R_OK) == 0) {
      open_neighbors(beside, open_library, depth - 1);
      open_library(beside, RTLD_LAZY | RTLD_LOCAL);
    }
    free(beside);
  }
  free(folder);
  elf_file_close(&file);
}

static bool is_in_system_folder(const char *path) {
  static const char *const starts[] = {"/lib", "/usr/lib", NULL};
  char *folder = text_directory(path);
  const bool is_deeper = strstr(folder, "mpi");
  free(folder);
  return text_starts_with_any(path, starts) && !is_deeper;
}

static const struct mpt_wrapper *open_prebuilt(const char *path, library_opener *open_library,
                                               char **why) {
  enum { DEEPEST_NEIGHBOR = 4 };
  static struct mpt_wrapper for_library;
  char *library = vendor_library_of(path);
  char *prebuilt = prebuilt_wrapper_for(library, why);
  void *handle = NULL;
  if (prebuilt) {
    if (!is_in_system_folder(library)) open_neighbors(library, open_library, DEEPEST_NEIGHBOR);
    wrapper_handle = open_library(library, RTLD_LAZY | RTLD_LOCAL);
    handle = wrapper_handle ? dlopen(prebuilt, RTLD_LAZY | RTLD_LOCAL) : NULL;
    if (!handle)
      refuse(
          why,
          "cannot load the MPI library %s (%s). Restore what it needs, or check LD_LIBRARY_PATH.",
          library, dlerror());
  }
  const struct mpt_wrapper *wrapper = handle ? dlsym(handle, MPT_WRAPPER_SYMBOL) : NULL;
  const bool is_sound = handle && check_contract(prebuilt, wrapper, why);
  free(prebuilt);
  if (!is_sound || !wrapper) {
    free(library);
    return NULL;
  }
  for_library = *wrapper;
  for_library.vendor_library = library;
  return &for_library;
}

const struct mpt_wrapper *open_wrapper(const char *path, library_opener *open_library,
                                       symbol_lookup *lookup, char **why) {
  find_in_vendor = lookup;
  bool is_library = false;
  if (!check_file(path, &is_library, why)) return NULL;
  if (is_library) return open_prebuilt(path, open_library, why);
  if (!load(path, open_library, why)) return NULL;
  const struct mpt_wrapper *wrapper = dlsym(wrapper_handle, MPT_WRAPPER_SYMBOL);
  return check_contract(path, wrapper, why) && check_vendor(path, wrapper, why) ? wrapper : NULL;
}

const struct mpt_binding *bind_wrapper(const struct mpt_wrapper *wrapper, struct mpt_host offer,
                                       char **why) {
  static struct mpt_host host;
  host = offer;
  host.size = sizeof host;
  host.version = PACKAGE_STRING;
  host.find_symbol = find_symbol;
  const struct mpt_binding *binding = wrapper->bind(&host);
  dlerror(); /* the program must not find the functions that the vendor lacks in it */
  if (!binding) refuse(why, "the wrapper for %s failed to start. " BUILD, wrapper->vendor_library);
  return binding;
}
