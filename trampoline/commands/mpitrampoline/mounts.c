/* mpitrampoline mounts: what a container needs of the host for one MPI. */
#include "../shared/command_location.h"
#include "../shared/parcel.h"
#include "subcommands.h"
#include "trampoline/run/chosen_vendor.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <fts.h>
#include <gnu/libc-version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What a library opens by itself. A relative path starts in the library's folder. */
static const struct {
  const char *library, *paths[6];
} companions[] = {
    {"libopen-pal.", {"openmpi", "../share/openmpi", "/usr/share/openmpi", "/etc/openmpi"}},
    {"libpmix.", {"pmix", "pmix2", "/usr/share/pmix", "/etc/pmix"}},
    {"libucs.", {"ucx", "/etc/ucx"}},
    {"libfabric.", {"libfabric", "prov"}},
    {"libibverbs.", {"libibverbs", "/etc/libibverbs.d"}},
    {"libhwloc.", {"hwloc"}}};

/* Only the paths of `mounts` count. */
static struct dependency *mounts, *libraries;

static bool is_within(const char *path, const char *folder) {
  return text_starts_with(path, folder) && (path[strlen(folder)] == '/' || !path[strlen(folder)]);
}

static void add_mount(const char *path) {
  for (const struct dependency *mount = mounts; mount; mount = mount->next)
    if (is_within(path, mount->name)) return;
  dependency_add(&mounts, path, "", NULL);
}

/* A prefix of its own is mounted whole. The system's is the image's business. */
static void add_prefix_of(const char *path) {
  char *prefix = text_copy(path), *lib = strstr(prefix, "/lib");
  for (char *later = lib; later && later < strrchr(prefix, '/'); later = strstr(later + 1, "/lib"))
    lib = later;
  if (lib) *lib = '\0';
  if (lib && *prefix && strcmp(prefix, "/usr") != 0 && !is_within(prefix, "/usr/lib") &&
      !is_within(prefix, "/lib"))
    add_mount(prefix);
  free(prefix);
}

static bool is_part_of_libc(const char *name) {
  static const char *const starts[] = {"libc.so",    "libm.so",    "libdl.so",     "libpthread.so",
                                       "librt.so",   "libutil.so", "libresolv.so", "libanl.so",
                                       "libmvec.so", "ld-linux",   "ld64.so",      NULL};
  return text_starts_with_any(basename(name), starts);
}

static void add_libraries_in(char *folder) {
  FTS *tree = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
  for (const FTSENT *entry = NULL; tree && (entry = fts_read(tree));)
    if (entry->fts_info == FTS_F && strstr(entry->fts_name, ".so"))
      dependency_find(&libraries, entry->fts_path, &libraries->scope);
  if (tree) fts_close(tree);
}

static void add_companions(const struct dependency *library) {
  char *folder = text_directory(library->path);
  const bool is_systems = is_within(folder, "/usr") || text_starts_with(folder, "/lib");
  for (size_t i = 0; i < sizeof companions / sizeof *companions; i++) {
    if (!text_starts_with(basename(library->name), companions[i].library)) continue;
    for (const char *const *name = companions[i].paths; *name; name++) {
      char *given = **name == '/' ? text_copy(*name) : text_format("%s/%s", folder, *name);
      char *path = **name != '/' || is_systems ? realpath(given, NULL) : NULL;
      if (path) add_mount(path), add_libraries_in(path);
      free(path);
      free(given);
    }
  }
  free(folder);
}

static void collect(const struct vendor *vendor) {
  char *prefix = installed_path(".."),
       *own = installed_path(LIBDIR_FROM_BINDIR "/libtrampoline_audit.so");
  char *wrapper_folder = text_directory(vendor->wrapper_path);
  if (strcmp(prefix, "/usr") == 0)
    errx(EXIT_FAILURE,
         "mpi-trampoline is installed in /usr, which cannot be mounted. Use a binary release");
  add_mount(prefix);
  add_prefix_of(vendor->libraries->path);
  if (strcmp(basename(vendor->wrapper_path), "libwrapper.so") == 0) add_mount(wrapper_folder);
  const struct search_scope *scope = &vendor->libraries->scope;
  for (const struct dependency *part = vendor_parts(); part; part = part->next)
    dependency_find(&libraries, part->path, scope);
  dependency_find(&libraries, vendor->wrapper_path, scope);
  char *folder = own ? text_directory(own) : NULL;
  if (folder) add_libraries_in(folder);
  for (const struct dependency *library = libraries; library; library = library->next) {
    const char *name = NULL;
    for (size_t i = 0; (name = elf_file_needed(&library->file, i)); i++)
      if (!is_part_of_libc(name) && !(folder && is_within(library->path, folder) &&
                                      (text_starts_with(name, "libmpi") || *name == '/')))
        dependency_find(&libraries, name, &library->scope);
    if (*library->path) add_companions(library), add_mount(library->path);
  }
  free(folder), free(wrapper_folder), free(own), free(prefix);
}

static void print_quoted(const char *text) {
  putchar('\'');
  for (; *text; text++) printf(*text == '\'' ? "'\\''" : "%c", *text);
  putchar('\'');
}

static void print_mount(const char *path, const char *option) {
  if (!option) {
    puts(path);
    return;
  }
  if (strpbrk(path, ":,"))
    errx(EXIT_FAILURE, "%s has a colon or a comma, and cannot be given to %s", path, option);
  char *value = text_format("%s:%s:ro", path, path);
  printf("%s ", option), print_quoted(value), putchar('\n');
  free(value);
}

int command_mounts(char **arguments) {
  const char *option = NULL, *name = NULL;
  for (; *arguments; arguments++) {
    if (strcmp(*arguments, "--apptainer") == 0)
      option = "--bind";
    else if (strcmp(*arguments, "--podman") == 0)
      option = "--volume";
    else if (name || **arguments == '-')
      refuse_argument(*arguments);
    else
      name = *arguments;
  }
  if (name) set_variable("MPITRAMPOLINE_LIB", name);
  const struct vendor *vendor = chosen_vendor();
  if (!vendor->libraries)
    errx(EXIT_FAILURE, "%s leads to no MPI library; 'mpitrampoline info' says why",
         vendor->wrapper_path);
  collect(vendor);
  for (const struct dependency *mount = mounts; mount; mount = mount->next) {
    const struct dependency *larger = mount->next;
    while (larger && !is_within(mount->name, larger->name)) larger = larger->next;
    if (!larger) print_mount(mount->name, option);
  }
  warnx(
      "the C library is left out, and this host has glibc %s. If the image's is too old for these "
      "files (\"version GLIBC_... not found\"), use a newer image, or an MPI that was built for an "
      "older system, such as conda-forge's",
      gnu_get_libc_version());
  return EXIT_SUCCESS;
}
