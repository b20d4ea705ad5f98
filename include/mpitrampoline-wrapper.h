/* The contract between libtrampoline and a libwrapper.so. Programs do not include it.
 *
 * A wrapper exports one symbol, a `struct mpt_wrapper` named by MPT_WRAPPER_SYMBOL. The trampoline
 * opens the wrapper, checks `abi_major`, keeps the vendor's own MPI calls inside the vendor, and
 * then calls `bind` once.
 *
 * Within one major version the structs only grow at their end, and functions and handles are only
 * added. Both are matched by name, so either side may be the newer one.
 */
#ifndef MPITRAMPOLINE_WRAPPER_H
#define MPITRAMPOLINE_WRAPPER_H

#include <stddef.h>
#include <stdint.h>

#define MPT_WRAPPER_SYMBOL "mpt_wrapper"

/* A change of the major version makes every built wrapper unusable. */
#define MPT_ABI_MAJOR 1
#define MPT_ABI_MINOR 2

/* Stands for any function; it is cast to the prototype in mpi.h before a call. */
typedef void (*mpt_address)(void);

enum mpt_handles {
  MPT_HANDLES_LATE,    /* the program holds the vendor's own handles */
  MPT_HANDLES_CONSTANT /* predefined handles have the values of the standard ABI */
};

enum mpt_support {
  MPT_NATIVE,      /* the vendor's function does the work */
  MPT_PROVIDED,    /* the wrapper does it */
  MPT_UNSUPPORTED, /* it raises MPI_ERR_UNSUPPORTED_OPERATION */
  MPT_AMENDED      /* since 1.1: the vendor's function, with code of the wrapper's around it */
};

/* What an error is raised on, which decides the handler that sees it. */
enum mpt_object {
  MPT_ON_NOTHING,
  MPT_ON_COMM,
  MPT_ON_WIN,
  MPT_ON_FILE,
  MPT_ON_SESSION,
  MPT_ON_ERRHANDLER, /* a constructor that is given its handler, such as MPI_Session_init */
  MPT_ON_TOOL        /* MPI_T functions return their errors and call no handler */
};

struct mpt_function {
  const char *name; /* "MPI_Send" */
  mpt_address address;
  enum mpt_support support;
};

struct mpt_handle {
  const char *name; /* "MPI_COMM_WORLD"; MPI_KEYVAL_INVALID is listed too */
  uintptr_t value;
};

/* The direct mode: every error handler that a communication call can reach is fatal. */
struct mpt_direct {
  const char *family;
  /* These four MPI functions in the vendor's own types. Null with constant handles. */
  mpt_address wait, waitall, isend, irecv;
};

/* What the trampoline tells the wrapper. */
struct mpt_host {
  size_t size; /* sizeof(struct mpt_host) on the trampoline's side */
  enum mpt_handles handles;
  const char *version; /* "mpi-trampoline 1.2.3", for MPI_Get_library_version */
  /* The vendor's own definition of a symbol, or null. Valid during `bind` only. */
  void *(*find_symbol)(const char *name);
  /* Since 1.1, and may be null. Any time after `bind` has returned, it gives a function another
   * address, which every call that begins afterwards takes. An unknown name is passed over. */
  void (*rebind)(const char *function, mpt_address address);
  /* Since 1.1, and may be null. Whether the name of a dynamic symbol of the executable itself has
   * this text, in either case: a sign that the program may call such a function. */
  int (*program_names)(const char *text);

  /* Since 1.2, and each may be zero. */

  /* What the table's functions have for MPI_DISTRIBUTE_DFLT_DARG, in place of the ABI's 19. */
  int default_darg;
  /* The standard ABI's value of a predefined attribute callback. Any other is returned as it is. */
  mpt_address (*callback_constant)(mpt_address function);
  /* Whether MPI_COMM_WORLD's handler comes before MPI_COMM_SELF's for errors without an object. */
  int (*prefers_world_handler)(void);
  /* When the mode begins, and with null before it ends. */
  void (*set_direct_mode)(const struct mpt_direct *mode);
};

/* The wrapper's answer. It lives as long as the process. Both lists are in strcmp order. */
struct mpt_binding {
  size_t size; /* sizeof(struct mpt_binding) on the wrapper's side */
  size_t function_count;
  const struct mpt_function *functions;
  size_t handle_count;
  const struct mpt_handle *handles;
  const char *vendor_version; /* one line: "Open MPI v4.1.4" */
  /* For a function that is newer than the wrapper. Returns the program's error code. */
  int (*raise_unsupported)(const char *function, enum mpt_object kind, uintptr_t object);
  /* Since 1.1, and may be null. Says that from now on other code calls the vendor directly, and may
   * set error handlers unseen. It may come before MPI_Init, from any thread, and more than once. */
  void (*expect_direct_calls)(void);
  /* Set only by wrappers of 1.1, and may be null. The trampoline calls it with a null name, which
   * says that the program may hold any predefined datatype. */
  void (*expect_datatype)(const char *name);
};

struct mpt_wrapper {
  uint32_t abi_major; /* these two fields stay first in every version */
  uint32_t abi_minor;
  const char *family; /* whose mpi.h it was compiled with: "mpich", "openmpi" or "other" */
  const char
      *vendor_library; /* absolute path of the library that it was built for; null if it is
                          prebuilt for a whole family, and the trampoline opens the library */
  const struct mpt_binding *(*bind)(const struct mpt_host *host);
};

#endif
