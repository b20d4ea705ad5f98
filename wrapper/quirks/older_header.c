/* A library that is newer than the header which the wrapper was built with. core/mpi_header.h has
 * the constants that must be known when compiling. */
#include "quirks.h"

#include <string.h>

/* These have one value in every library with the MPICH ABI. */
void add_mpich_4_constants(void) {
  define_error_class(ABI_ERR_SESSION, 75);
  define_error_class(ABI_ERR_PROC_ABORTED, 76);
  define_error_class(ABI_ERR_VALUE_TOO_LARGE, 77);
  /* Intel MPI 2021.17 says MPI 4.1, but its classes end here. */
  if (follows_standard(4, 1) && traits.product != PRODUCT_INTEL_MPI) {
    define_error_class(ABI_T_ERR_NOT_SUPPORTED, 78);
    define_error_class(ABI_T_ERR_NOT_ACCESSIBLE, 79);
    define_error_class(ABI_ERR_ERRHANDLER, 80);
  }
  define_predefined(ABI_ERRORS_ABORT, 0x54000003, ABI_ERRHANDLER_NULL, sizeof(MPI_Errhandler));
}

static void withdraw_matching(const char *part_of_name) {
  for (size_t i = 0; i < FUNCTION_COUNT; i++)
    if (strstr(function_entries[i].name, part_of_name)) replace_function(i, NULL);
}

/* Without the header's types and constants, the arguments of these could not be converted. */

void withdraw_sessions(void) {
  withdraw_matching("MPI_Session_");
  withdraw_matching("_from_session_");
  withdraw_matching("_create_from_group");
}

void withdraw_buffers(void) {
  withdraw_matching("tach_buffer");
  withdraw_matching("flush_buffer");
  REPLACE(Buffer_flush, NULL);
  REPLACE(Buffer_iflush, NULL);
}

void withdraw_tool_events(void) {
  withdraw_matching("_event");
  withdraw_matching("MPI_T_source");
}
