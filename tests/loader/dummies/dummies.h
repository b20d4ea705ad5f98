/* What the dummy libraries and the tests agree on. */
#ifndef DUMMIES_H
#define DUMMIES_H

#include <stddef.h>
#include <stdint.h>

/* A dummy's MPI_Finalize returns who it is, so a caller sees whom its call reached. */
enum { VENDOR = 1001, WRAPPER, TOOL, BASE, UNSUPPORTED, TRANSPORT };

/* The dummy wrapper's late-bound handles. */
enum { LATE_COMM_NULL = 0x7000, LATE_COMM_WORLD, LATE_DATATYPE_NULL, LATE_KEYVAL_INVALID = -7 };

/* One way in which a vendor's object can name an MPI function. It gives VENDOR if all is well. */
struct probe {
  const char *name;
  int (*run)(void);
  enum { ANY_TIME, BEFORE_CONSTRUCTORS } needs_redirection;
};

/* What the dummy wrapper has seen. */
struct wrapper_log {
  int binds;
  void (*rebind)(const char *function, void (*address)(void));
  int handles;
  const char *unsupported_function;
  int unsupported_kind;
  uintptr_t unsupported_object;
};

/* probes.c; the list ends with a null name. */
const struct probe *probes(void);

/* vendor.c */
void *vendor_dlopen(const char *file, int flags);
void *vendor_dlsym(void *handle, const char *name);
/* What mpix_gtl_init returns, or 0 if its weak reference is null. */
int vendor_transport(void);

/* allocator.c */
int vendor_sees_allocations(void);

/* transport.c */
int mpix_gtl_init(void);

/* vendor.c and base.c */
int layer(void);

/* module.c */
uintptr_t module_world(void);
int module_finalize(void);

#endif
