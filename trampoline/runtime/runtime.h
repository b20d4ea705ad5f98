/* The runtime is what the three converters share: the wrapper, the interfaces of other MPIs, and
 * the Fortran bindings. Each compiles its own copy against the mpi.h of the MPI below it, which is
 * the vendor's, ours or an interface's, and fills `runtime_mpi` before its first call. The runtime
 * reaches MPI in no other way. Any thread may call it, and no lock is held when a function returns.
 */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include <mpi.h>
#include <mpitrampoline-wrapper.h>
#include <stdbool.h>

/* A library may have sessions though its header has none. These are the MPICH ABI's. */
#ifndef MPI_SESSION_NULL
typedef int MPI_Session;
#define MPI_SESSION_NULL 0x38000000
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* So unlikely that the compiler branches, and makes no conditional move. */
#define HARDLY_EVER(condition) __builtin_expect_with_probability(!!(condition), 0, 1)
#define COLD __attribute__((cold, noinline))
/* For generated functions whose few instructions more do not show beside their work. It takes gcc a
 * sixth of the time to compile them. */
#ifndef SELDOM_LEVEL
#define SELDOM_LEVEL "O0"
#endif
#if defined __OPTIMIZE__ && !defined __clang__
#define SELDOM __attribute__((optimize(SELDOM_LEVEL)))
#else
#define SELDOM
#endif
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

/* clang-format off */
#define EACH_RUNTIME_FUNCTION(X)                                                                   \
  X(Cancel) X(Request_free) X(Start) X(Test) X(Wait)                                               \
  X(Abort) X(Cartdim_get) X(Comm_call_errhandler) X(Comm_get_errhandler) X(Comm_rank)              \
  X(Comm_remote_size) X(Comm_size) X(Comm_test_inter) X(Dist_graph_neighbors_count)                \
  X(Errhandler_free) X(Error_class) X(File_call_errhandler) X(File_get_errhandler) X(Finalized)    \
  X(Graph_neighbors_count) X(Grequest_complete) X(Grequest_start) X(Initialized)                   \
  X(Session_call_errhandler) X(Session_get_errhandler) X(Topo_test) X(Type_free)                   \
  X(Win_call_errhandler) X(Win_get_errhandler)
/* clang-format on */

struct raised_error;

struct runtime_mpi {
  /* For the parts of a compound, which may be owned requests in turn. */
  int (*Cancel)(MPI_Request *);
  int (*Request_free)(MPI_Request *);
  int (*Start)(MPI_Request *);
  int (*Test)(MPI_Request *, int *, MPI_Status *);
  int (*Wait)(MPI_Request *, MPI_Status *);

  /* The two get_errhandler functions of files and sessions are null if MPI has no such objects. */
  int (*Abort)(MPI_Comm, int);
  int (*Cartdim_get)(MPI_Comm, int *);
  int (*Comm_call_errhandler)(MPI_Comm, int);
  int (*Comm_get_errhandler)(MPI_Comm, MPI_Errhandler *);
  int (*Comm_rank)(MPI_Comm, int *);
  int (*Comm_remote_size)(MPI_Comm, int *);
  int (*Comm_size)(MPI_Comm, int *);
  int (*Comm_test_inter)(MPI_Comm, int *);
  int (*Dist_graph_neighbors_count)(MPI_Comm, int *, int *, int *);
  int (*Errhandler_free)(MPI_Errhandler *);
  int (*Error_class)(int, int *);
  int (*File_call_errhandler)(MPI_File, int);
  int (*File_get_errhandler)(MPI_File, MPI_Errhandler *);
  int (*Finalized)(int *);
  int (*Graph_neighbors_count)(MPI_Comm, int, int *);
  int (*Grequest_complete)(MPI_Request);
  __typeof__(MPI_Grequest_start) *Grequest_start;
  int (*Initialized)(int *);
  int (*Session_call_errhandler)(MPI_Session, int);
  int (*Session_get_errhandler)(MPI_Session, MPI_Errhandler *);
  int (*Topo_test)(MPI_Comm, int *);
  int (*Type_free)(MPI_Datatype *);
  int (*Win_call_errhandler)(MPI_Win, int);
  int (*Win_get_errhandler)(MPI_Win, MPI_Errhandler *);

  /* Called once, before the first request is owned: puts the request layer in the program's way. */
  void (*wake_request_layer)(void);
  /* For a converter whose program has other error codes than the MPI below. */
  int (*code_to_program)(int code);
  int (*code_from_program)(int code);
  /* May be null. It gives an error of raising.h other codes, or a longer text. */
  void (*refine_error)(struct raised_error *error);
  /* May be null. Whether the program was built for an MPI that raises errors without an object on
   * MPI_COMM_WORLD. */
  int (*prefers_world_handler)(void);
  /* MPI_ERRORS_ABORT, where it is not the header's. */
  uintptr_t errors_abort;
};
extern struct runtime_mpi runtime_mpi;

#pragma GCC visibility pop

#endif
