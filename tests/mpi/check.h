/* Assertions for the MPI test programs. A failed one prints its line and the program goes on, so
 * one run shows every fault; finish() gives the exit status.
 *
 * With TEST_MODE=direct the handlers stay fatal, as in most programs, and the wrapper's direct
 * table serves the calls. Those that are meant to fail are then left out. */
#ifndef TESTS_MPI_CHECK_H
#define TESTS_MPI_CHECK_H

#include <ctype.h>
#include <dlfcn.h>
#include <mpi.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQ(got, want)                                                                        \
  check_equal((long long)(got), (long long)(want), #got, __FILE__, __LINE__)
#define CHECK_STR(got, want) check_string((got), (want), #got, __FILE__, __LINE__)
#define CHECK_INTS(got, ...)                                                                       \
  check_ints((got), (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int), #got,  \
             __FILE__, __LINE__)
#define FAILS(call, class)                                                                         \
  (errors_return() ? check_class((call), (class), #call, __FILE__, __LINE__) : true)
#define OK(call) check_class((call), MPI_SUCCESS, #call, __FILE__, __LINE__)
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

static int rank, peer; /* in MPI_COMM_WORLD, which has two ranks */
static atomic_int failed_checks;

static inline bool errors_return(void) {
  const char *mode = getenv("TEST_MODE");
  return !mode || strcmp(mode, "direct") != 0;
}

#define CHECK_FAILED(file, line, format, ...)                                                      \
  do {                                                                                             \
    failed_checks++;                                                                               \
    fprintf(stderr, "%s:%d: rank %d: " format "\n", file, line, rank, __VA_ARGS__);                \
  } while (0)

static inline bool check_true(bool holds, const char *text, const char *file, int line) {
  if (!holds) CHECK_FAILED(file, line, "%s is false", text);
  return holds;
}

static inline bool check_equal(long long got, long long want, const char *text, const char *file,
                               int line) {
  if (got != want) CHECK_FAILED(file, line, "%s is %lld, not %lld", text, got, want);
  return got == want;
}

static inline void check_string(const char *got, const char *want, const char *text,
                                const char *file, int line) {
  if (strcmp(got, want) != 0) CHECK_FAILED(file, line, "%s is '%s', not '%s'", text, got, want);
}

static inline void check_ints(const int *got, const int *want, size_t count, const char *text,
                              const char *file, int line) {
  for (size_t i = 0; i < count; i++)
    if (got[i] != want[i])
      CHECK_FAILED(file, line, "%s[%zu] is %d, not %d", text, i, got[i], want[i]);
}

static inline int class_of(int code) {
  int class = -1;
  if (code == MPI_SUCCESS) return MPI_SUCCESS;
  MPI_Error_class(code, &class);
  return class;
}

static inline bool check_class(int code, int want, const char *text, const char *file, int line) {
  if (class_of(code) == want) return true;
  char message[MPI_MAX_ERROR_STRING] = "";
  int length;
  MPI_Error_string(code, message, &length);
  CHECK_FAILED(file, line, "%s gave class %d, not %d: %s", text, class_of(code), want, message);
  return false;
}

/* Whether the library's version contains NAME, such as "Open MPI v4.1" or "MPICH Version: 4.0".
 * A run of white space counts as one space. */
static inline bool vendor_is(const char *name) {
  char version[MPI_MAX_LIBRARY_VERSION_STRING];
  int length, kept = 0;
  MPI_Get_library_version(version, &length);
  for (int i = 0; version[i] != '\0'; i++) {
    if (!isspace((unsigned char)version[i]))
      version[kept++] = version[i];
    else if (kept > 0 && version[kept - 1] != ' ')
      version[kept++] = ' ';
  }
  version[kept] = '\0';
  return strstr(version, name) != NULL;
}

/* Intel MPI 2021.13 grew out of MPICH 3.4; 2021.17 and MVAPICH 4.1 out of a late MPICH 4. */
static inline bool is_intel_2021_13(void) { return vendor_is("Intel(R) MPI Library 2021.13"); }
static inline bool is_mpich_3(void) { return vendor_is("MPICH Version: 3.") || is_intel_2021_13(); }
static inline bool is_mpich_4_0(void) { return vendor_is("MPICH Version: 4.0"); }
static inline bool is_mpich_5_or_mvapich(void) {
  return vendor_is("MPICH Version: 5.") || vendor_is("MVAPICH");
}
static inline bool is_recent_mpich(void) {
  return is_mpich_5_or_mvapich() || vendor_is("Intel(R) MPI Library 2021.17");
}

static inline bool is_standard_library(void) {
  const char *named = getenv("MPITRAMPOLINE_LIB");
  return named && strstr(named, "libmpi_abi");
}

/* Declares a fault that the vendor shows without the trampoline too. The driver prints it. */
static inline bool vendor_defect(bool applies, const char *explanation) {
  if (applies && rank == 0) printf("vendor defect: %s\n", explanation);
  return applies;
}

/* Debian's MPICH is built on UCX, with which MPICH 4.0 connects no processes. */
static inline bool lacks_dynamic_processes(void) {
  return vendor_defect(is_mpich_4_0() && vendor_is("ch4:ucx"), "no spawn and no ports with UCX");
}

/* The first slots of the trampoline's table, as they are before MPI_Init. Among them are
 * MPI_Allreduce and others that the direct mode leads elsewhere. */
static void *first_slots[32], *const *trampoline_table;

__attribute__((constructor)) static void remember_first_slots(void) {
  trampoline_table = dlsym(dlopen(NULL, RTLD_NOW), "mpitrampoline_table");
  if (trampoline_table) memcpy(first_slots, trampoline_table, sizeof first_slots);
}

static inline bool is_direct(void) {
  return trampoline_table && memcmp(first_slots, trampoline_table, sizeof first_slots) != 0;
}

static inline void check_mode(void) {
  if (getenv("TEST_MODE") && CHECK(trampoline_table)) CHECK_EQ(is_direct(), !errors_return());
}

/* The ranks signal through files, so that one can wait while it makes no MPI call. Each signal
 * answers one wait of the peer's, in order. */
static inline void signal_peer(void) {
  static int count;
  char name[32];
  snprintf(name, sizeof name, "signal-%d-to-%d", count++, peer);
  FILE *file = fopen(name, "w");
  CHECK(file && fclose(file) == 0);
}

static inline void await_peer_outside_mpi(void) {
  static int count;
  char name[32];
  snprintf(name, sizeof name, "signal-%d-to-%d", count++, rank);
  while (unlink(name) != 0) usleep(200);
}

/* For a program that has initialized MPI itself. */
static inline void join_test(void) {
  int size;
  if (errors_return()) {
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  }
  check_mode();
  OK(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
  OK(MPI_Comm_size(MPI_COMM_WORLD, &size));
  if (!CHECK_EQ(size, 2)) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  peer = 1 - rank;
}

static inline void start(void) {
  MPI_Init(NULL, NULL);
  join_test();
}

/* The driver wants this line from both ranks: some launchers exit with 0 after a crash. */
static inline int verdict(void) {
  if (failed_checks > 0) return EXIT_FAILURE;
  printf("rank %d passed\n", rank);
  return EXIT_SUCCESS;
}

static inline int finish(void) {
  check_mode();
  CHECK_EQ(MPI_Finalize(), MPI_SUCCESS);
  return verdict();
}

#endif
