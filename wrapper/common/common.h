/* This folder is compiled into the wrapper, against the vendor's mpi.h, and into our own libraries,
 * against ours. It reaches MPI only through `common_mpi`, which its user fills at start-up. */
#ifndef WRAPPER_COMMON_H
#define WRAPPER_COMMON_H

#include <mpi.h>
#include <mpitrampoline-wrapper.h>
#include <stdbool.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* For a list in parentheses that is an argument of a macro. */
#define UNPACKED(...) __VA_ARGS__

/* A handle, be it a pointer or an int, as a zero-extended word. */
#define BITS(handle)                                                                               \
  ((uintptr_t)(handle) & (UINTPTR_MAX >> 8 * (sizeof(uintptr_t) - sizeof(__typeof__(handle)))))

/* Reads a word that another thread may replace, where the old value is as good as the new. An
 * atomic load would be the same load, but gcc then spends an instruction of its own on it. */
#ifdef __SANITIZE_THREAD__
#define READ_RACING(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#else
#define READ_RACING(variable) (variable)
#endif

#pragma GCC visibility push(hidden)

/* Where an error happens: in which function, and on whose error handler. */
struct site {
  const char *function;
  enum mpt_object kind;
  uintptr_t object; /* the bits of the handle */
};
#define ON(function, kind, handle) ((struct site){(function), (kind), BITS(handle)})
#define ON_COMM(function, comm) ON(function, MPT_ON_COMM, comm)
#define ON_SESSION(function, session) ON(function, MPT_ON_SESSION, session)
#define ON_NOTHING(function) ((struct site){(function), MPT_ON_NOTHING, 0})

#define EACH_COMMON_FUNCTION(X)                                                                    \
  X(Cartdim_get)                                                                                   \
  X(Comm_rank)                                                                                     \
  X(Comm_remote_size)                                                                              \
  X(Comm_size)                                                                                     \
  X(Comm_test_inter)                                                                               \
  X(Dist_graph_neighbors_count)                                                                    \
  X(Error_class)                                                                                   \
  X(Graph_neighbors_count)                                                                         \
  X(Grequest_complete)                                                                             \
  X(Grequest_start)                                                                                \
  X(Topo_test)                                                                                     \
  X(Type_free)

struct common_mpi {
#define COMMON_MEMBER(Name) __typeof__(MPI_##Name) *Name;
  EACH_COMMON_FUNCTION(COMMON_MEMBER)
  /* Raises an error and returns its code. The class has its value in the standard ABI, and the
   * reason is a literal. */
  int (*raise)(struct site site, int abi_class, const char *reason);
  /* Called once, before the first request is owned: puts `request_layer` into the program's way. */
  void (*wake_request_layer)(void);
};
extern struct common_mpi common_mpi;

/* MPI_ERR_NO_MEM in the standard ABI. */
enum { NO_MEMORY_CLASS = 39 };
COLD int raise_no_memory(struct site site);

#pragma GCC visibility pop

#endif
