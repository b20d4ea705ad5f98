/* Older than the trampoline, as it lacks most functions and handles, and newer, as it has some that
 * the trampoline does not know and longer structs. */
#include "dummies.h"

#include <mpitrampoline-wrapper.h>
#include <stdbool.h>

#ifndef MAJOR
#define MAJOR MPT_ABI_MAJOR
#endif
#ifndef VENDOR_LIBRARY
#define VENDOR_LIBRARY "/nowhere/libvendor.so"
#endif

enum { LATER_MINOR = 99 };

struct wrapper_log wrapper_log;

static int finalize(void) { return WRAPPER; }

static int initialized(int *flag) {
  *flag = 0;
  return 0;
}

static int raise_unsupported(const char *function, enum mpt_object kind, uintptr_t object) {
  wrapper_log.unsupported_function = function;
  wrapper_log.unsupported_kind = (int)kind;
  wrapper_log.unsupported_object = object;
  return UNSUPPORTED;
}

static const struct mpt_function functions[] = {
    {"MPIX_Query_cuda_support", (mpt_address)finalize, MPT_NATIVE},
    {"MPI_Aardvark", (mpt_address)finalize, MPT_NATIVE},
    {"MPI_Finalize", (mpt_address)finalize, MPT_NATIVE},
    {"MPI_Initialized", (mpt_address)initialized, MPT_NATIVE},
    {"MPI_Zebra", (mpt_address)finalize, MPT_NATIVE}};

static const struct mpt_handle handles[] = {{"MPI_AARDVARK", 1},
                                            {"MPI_COMM_NULL", LATE_COMM_NULL},
                                            {"MPI_COMM_WORLD", LATE_COMM_WORLD},
                                            {"MPI_DATATYPE_NULL", LATE_DATATYPE_NULL},
                                            {"MPI_KEYVAL_INVALID", (uintptr_t)LATE_KEYVAL_INVALID}};

static const struct mpt_binding *bind(const struct mpt_host *host) {
  static const struct {
    struct mpt_binding known;
    size_t added_later;
  } binding = {{sizeof binding, sizeof functions / sizeof *functions, functions,
                sizeof handles / sizeof *handles, handles, "Dummy 1.0", raise_unsupported, NULL},
               1};
  wrapper_log.binds++;
  wrapper_log.rebind = host->rebind;
  wrapper_log.handles = (int)host->handles;
  bool finds_only_the_vendor = host->find_symbol("PMPI_Finalize") && !host->find_symbol("MPI_Send");
  return finds_only_the_vendor ? &binding.known : NULL;
}

const struct mpt_wrapper mpt_wrapper = {MAJOR, LATER_MINOR, "other", VENDOR_LIBRARY, bind};
