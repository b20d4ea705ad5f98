#include "dynamic_linker.h"

#include "../support/report.h"
#include "elf_object.h"

#include <dlfcn.h>
#include <stddef.h>

void *system_dlopen(const char *file, int flags) {
  static void *(*_Atomic function)(const char *, int);
  if (!function) function = dlopen;
  return (*function)(file, flags);
}

void *global_scope(void) {
  static void *_Atomic handle;
  if (!handle) handle = system_dlopen(NULL, RTLD_LAZY);
  return handle;
}

void make_global(const void *address) {
  elf_object object;
  if (elf_object_at(address, &object) && !elf_is_executable(&object))
    system_dlopen(elf_name(&object), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

/* glibc does not export the lock, but dlsym holds it while it resolves an indirect function. */

struct locked_call {
  void (*function)(void *argument);
  void *argument;
  bool returned;
};

typedef void plain_function(void);

static _Thread_local struct locked_call *pending_call;

static void do_nothing(void) {}

static plain_function *make_pending_call(void) {
  struct locked_call *call = pending_call;
  pending_call = NULL;
  if (call) {
    call->function(call->argument);
    call->returned = true;
  }
  return do_nothing;
}

__attribute__((ifunc("make_pending_call"))) plain_function mpitrampoline_take_linker_lock;

void with_dynamic_linker_locked(void (*function)(void *argument), void *argument) {
  struct locked_call call = {.function = function, .argument = argument};
  pending_call = &call;
  /* Through a pointer, because <dlfcn.h> promises the compiler that dlsym does not call back. */
  void *(*volatile look_up)(void *, const char *) = dlsym;
  look_up(RTLD_DEFAULT, "mpitrampoline_take_linker_lock");
  make_pending_call(); /* in case a tool that replaces dlsym looked elsewhere */
  if (!call.returned) report_fatal("cannot start: %s", dlerror());
}
