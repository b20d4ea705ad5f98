#include "provided.h"

bool vendor_knows_mpi_4_0, vendor_knows_mpi_4_1;

void provide_functions(void) {
  vendor_knows_mpi_4_0 = vendor.Info_create_env != NULL;
  vendor_knows_mpi_4_1 = vendor.Buffer_flush != NULL;

  provide_corrections();
  provide_bsend_buffers();
  provide_errors_abort();
  provide_info_anytime();

  provide_abi_queries();
  provide_error_removal();
  provide_gpu_queries();
  provide_info_functions();
  provide_large_callbacks();
  provide_large_constructors();
  provide_large_packing();
  provide_large_reductions();
  provide_request_status();
  provide_shared_query();
  provide_spawn_environment();
  provide_tool_events();
  provide_type_queries();
}
