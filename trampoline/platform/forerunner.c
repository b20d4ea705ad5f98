#include "forerunner.h"

#include "dynamic_linker.h"
#include "own_header.h"
#include "process.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Older versions kept a pointer to a DF_1_INITFIRST object that had failed to load. */
#if __GLIBC_PREREQ(2, 31)

struct image {
  ElfW(Ehdr) header;
  ElfW(Phdr) segments[3];
  ElfW(Dyn) dynamic[8];
  ElfW(Sym) symbols[1];
  void (*constructors[1])(void); /* with no relocation, the address is taken as it stands */
  char strings[PATH_MAX];
};

struct visit {
  char path[sizeof "/proc/4294967295/fd/4294967295"];
  void (*function)(void *group);
  bool done;
};

static _Thread_local struct visit *pending;

/* It runs under the dynamic linker's lock, so no other thread can open or close anything. */
static void constructor(void) {
  struct visit *visit = pending;
  void *group = system_dlopen(visit->path, RTLD_LAZY | RTLD_NOLOAD);
  visit->function(group);
  visit->done = true;
  dlclose(group);
}

/* A write past `ulimit -f` raises SIGXFSZ, even to a file in memory. */
static bool may_write(size_t size) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

static bool write_image(int descriptor, const char *needed) {
  size_t length = strlen(needed);
  if (length + 2 > PATH_MAX) return false;
  size_t size = offsetof(struct image, strings) + length + 2;
  size_t dynamic = offsetof(struct image, dynamic);
  struct image image = {
      .header = own_elf_header,
      .segments = {{PT_LOAD, PF_R | PF_W, 0, 0, 0, size, size, (size_t)getpagesize()},
                   {PT_DYNAMIC, PF_R | PF_W, dynamic, dynamic, dynamic, sizeof image.dynamic,
                    sizeof image.dynamic, sizeof(ElfW(Addr))},
                   {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
      .dynamic = {{DT_NEEDED, {1}},
                  {DT_FLAGS_1, {DF_1_INITFIRST}},
                  {DT_INIT_ARRAY, {offsetof(struct image, constructors)}},
                  {DT_INIT_ARRAYSZ, {sizeof image.constructors}},
                  {DT_SYMTAB, {offsetof(struct image, symbols)}},
                  {DT_STRTAB, {offsetof(struct image, strings)}},
                  {DT_STRSZ, {length + 2}}},
      .constructors = {constructor}};
  image.header.e_phoff = offsetof(struct image, segments);
  image.header.e_phnum = sizeof image.segments / sizeof *image.segments;
  image.header.e_entry = image.header.e_shoff = image.header.e_shnum = image.header.e_shstrndx = 0;
  memcpy(image.strings + 1, needed, length + 1);
  return may_write(size) && write(descriptor, &image, size) == (ssize_t)size;
}

/* Not /proc/self, which a debugger would take for its own. */
static bool name_descriptor(struct visit *visit, int descriptor) {
  int self = process_self();
  return self && snprintf(visit->path, sizeof visit->path, "/proc/%d/fd/%d", self, descriptor) > 0;
}

struct forerunner open_forerunner(const char *file, int flags, void (*visit)(void *group)) {
  struct forerunner forerunner = {.descriptor = memfd_create("mpitrampoline", MFD_CLOEXEC)};
  if (forerunner.descriptor < 0) return forerunner;
  struct visit request = {.function = visit};
  if (write_image(forerunner.descriptor, file) &&
      name_descriptor(&request, forerunner.descriptor)) {
    pending = &request;
    forerunner.group = system_dlopen(request.path, flags & ~RTLD_NODELETE);
    pending = NULL;
  }
  if (request.done) return forerunner;
  /* Within a destructor, dlclose is put off, and dlopen may find an earlier one of this name. */
  close_forerunner(forerunner);
  return (struct forerunner){0};
}

#else

struct forerunner open_forerunner(const char *file, int flags, void (*visit)(void *group)) {
  (void)file, (void)flags, (void)visit;
  return (struct forerunner){0};
}

#endif

void close_forerunner(struct forerunner forerunner) {
  if (forerunner.group) dlclose(forerunner.group);
  close(forerunner.descriptor);
}
