/* Which vendor needs which mend. tests/mpi/quirks.c has the tests. */
#include "quirks.h"

void mend_quirks(void) {
  const bool mpich =
      HEADER_FAMILY == MPICH_FAMILY || (HEADER_IS_STANDARD && traits.product == PRODUCT_MPICH);
  const bool open_mpi = HEADER_FAMILY == OPEN_MPI_FAMILY;
  const bool intel = traits.product == PRODUCT_INTEL_MPI;
  const bool mpi_4_1 = follows_standard(4, 1);

  if (HEADER_FAMILY == MPICH_FAMILY && follows_standard(4, 0)) add_mpich_4_constants();
  /* Intel MPI 2021.17 takes a session for the world model, and refuses MPI_Init after one. */
  if (!HEADER_FITS_SESSIONS || !traits.has_infos_anytime || intel) withdraw_sessions();
  /* The MPICH family ends a nonblocking flush at once, and MVAPICH 4.1 hangs in MPI_Finalize. */
  if (!HEADER_FITS_BUFFERS || mpich) withdraw_buffers();
  if (!HEADER_FITS_TOOL_EVENTS || (intel && HEADER_IS_PREBUILT)) withdraw_tool_events();

  if (!mpi_4_1) name_null_handles();
  if (!mpi_4_1 || intel) query_unshared_windows();
  name_missing_datatypes();
  keep_environment_info();

  if (mpich && !mpi_4_1) withdraw_errors_abort();
  if (mpich && !mpi_4_1 && vendor.Reduce_c) accept_unread_send_buffers();
  if (mpich && !follows_standard(5, 0)) raise_on_sessions();
  if (is_before(PRODUCT_MPICH, 4, 1)) align_allocated_windows();
  if (mpich) withdraw_sendrecv();
  if (intel) withdraw_persistent_collectives();
  if (mpich) test_file_requests_singly();
  if (mpich && !mpi_4_1) pack_from_bottom();
  if (mpich) test_new_requests_singly();
  if (mpich && mpi_4_1 && !intel) expect_hidden_failures();
  if (intel || (mpich && !mpi_4_1)) withdraw_large_constructors();
  if (intel || (mpich && !mpi_4_1)) withdraw_large_file_access();
  if (mpich && !mpi_4_1) withdraw_large_one_sided();
  if (intel) withdraw_large_allgatherv();

  if (open_mpi) keep_persistent_arguments();
  if (open_mpi) find_bound_markers();
  if (open_mpi) complete_null_status();
  if (open_mpi) withdraw_partitioned();
  if (is_before(PRODUCT_OPEN_MPI, 5, 0)) split_intercommunicators();
  /* Open MPI 5 prints a warning for the older key. */
  if (open_mpi) pass_wrapper_to_children(is_before(PRODUCT_OPEN_MPI, 5, 0) ? "env" : "PMIX_ENVAR");
  if (open_mpi) accept_empty_neighborhoods();
}
