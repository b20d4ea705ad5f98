/* Compiled into the dummy vendor and into its plug-ins. */
#include "dummies.h"
#include "vendor_mpi.h"

#include <dlfcn.h>
#include <string.h>

typedef int function(void);

/* The trampoline has this one, and the vendor does not. */
__attribute__((weak)) function MPI_Buffer_flush;

static int other(void) { return VENDOR; }

static function *const constant_table[] = {MPI_Finalize, PMPI_Finalize};
static function *volatile variable = MPI_Finalize;
static function *volatile reassigned = MPI_Finalize;
static function *volatile copied;
static int called_by_constructor;
static int initialized = -1;

__attribute__((constructor)) static void construct(void) {
  reassigned = other;
  copied = PMPI_Finalize;
  called_by_constructor = MPI_Finalize();
  if (MPI_Initialized(&initialized) != 0) initialized = -1;
}

static int by_call(void) { return MPI_Finalize(); }
static int by_pmpi_call(void) { return PMPI_Finalize(); }
static int by_mpix_call(void) { return MPIX_Query_cuda_support(); }
static int by_variable(void) { return variable(); }
static int by_constructor(void) { return called_by_constructor; }
static int by_copy(void) { return copied(); }
static int assignment_is_kept(void) { return reassigned == other ? VENDOR : 0; }
static int is_not_initialized(void) { return initialized == 0 ? VENDOR : 0; }
static int weak_is_absent(void) { return MPI_Buffer_flush ? 0 : VENDOR; }
static int dlsym_finds_nothing(void) { return dlsym(RTLD_DEFAULT, "MPI_Send_c") ? 0 : VENDOR; }

static int by_address(void) {
  function *volatile address = MPI_Finalize;
  return address();
}

static int by_constant_table(void) {
  function *const *volatile table = constant_table;
  return table[1]();
}

static int by_lookup(void *handle, const char *name) {
  void *address = dlsym(handle, name);
  function *found = NULL;
  memcpy(&found, &address, sizeof found);
  return found ? found() : 0;
}

static int by_default_lookup(void) { return by_lookup(RTLD_DEFAULT, "PMPI_Finalize"); }
static int by_program_lookup(void) { return by_lookup(dlopen(NULL, RTLD_LAZY), "MPI_Finalize"); }

#define PROBE(run, when)                                                                           \
  { #run, run, when }
static const struct probe list[] = {PROBE(by_call, ANY_TIME),
                                    PROBE(by_pmpi_call, ANY_TIME),
                                    PROBE(by_mpix_call, ANY_TIME),
                                    PROBE(by_address, ANY_TIME),
                                    PROBE(by_constant_table, ANY_TIME),
                                    PROBE(by_variable, ANY_TIME),
                                    PROBE(by_default_lookup, ANY_TIME),
                                    PROBE(by_program_lookup, ANY_TIME),
                                    PROBE(weak_is_absent, ANY_TIME),
                                    PROBE(dlsym_finds_nothing, ANY_TIME),
                                    PROBE(assignment_is_kept, ANY_TIME),
                                    PROBE(is_not_initialized, ANY_TIME),
                                    PROBE(by_constructor, BEFORE_CONSTRUCTORS),
                                    PROBE(by_copy, BEFORE_CONSTRUCTORS),
                                    {0}};

const struct probe *probes(void) { return list; }
