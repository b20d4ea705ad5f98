#include "dummy.h"

#include <stdlib.h>
#include <string.h>

extern const struct mpt_wrapper mpt_wrapper;

static struct {
  const char *name;
  mpt_address address;
} symbols[32];
static size_t symbol_count;
static const struct mpt_binding *binding;

void define_symbol(const char *name, mpt_address address) {
  ck_assert_uint_lt(symbol_count, LENGTH(symbols));
  symbols[symbol_count].name = name;
  symbols[symbol_count++].address = address;
}

static void *find_symbol(const char *name) {
  for (size_t i = 0; i < symbol_count; i++)
    if (strcmp(symbols[i].name, name) == 0) return (void *)(uintptr_t)symbols[i].address;
  return NULL;
}

static int yes(int *flag) { return *flag = 1, MPI_SUCCESS; }
static int no(int *flag) { return *flag = 0, MPI_SUCCESS; }

static int get_version(char *version, int *length) {
  *length = (int)(stpcpy(version, "Dummy  MPI:\t1.0\nmore") - version);
  return MPI_SUCCESS;
}

static int get_handler(MPI_Comm comm, MPI_Errhandler *handler) {
  (void)comm;
  return *handler = MPI_ERRORS_RETURN, MPI_SUCCESS;
}

static int free_handler(MPI_Errhandler *handler) {
  return *handler = MPI_ERRHANDLER_NULL, MPI_SUCCESS;
}

void bind_dummy(int handles) {
  DEFINE("PMPI_Initialized", yes);
  DEFINE("PMPI_Finalized", no);
  DEFINE("PMPI_Get_library_version", get_version);
  DEFINE("PMPI_Comm_get_errhandler", get_handler);
  DEFINE("PMPI_Errhandler_free", free_handler);
  static struct mpt_host host = {sizeof host, MPT_HANDLES_LATE, "mpi-trampoline 0",
                                 .find_symbol = find_symbol};
  host.handles = (enum mpt_handles)handles;
  binding = mpt_wrapper.bind(&host);
  ck_assert_ptr_nonnull(binding);
}

const struct mpt_function *bound_function(const char *name) {
  for (size_t i = 0; i < binding->function_count; i++)
    if (strcmp(binding->functions[i].name, name) == 0) return &binding->functions[i];
  ck_abort_msg("the table has no %s", name);
}

abi_handle bound_handle(const char *name) {
  for (size_t i = 0; i < binding->handle_count; i++)
    if (strcmp(binding->handles[i].name, name) == 0) return binding->handles[i].value;
  ck_abort_msg("the table has no %s", name);
}

int class_of(int code) {
  int class = -1;
  ck_assert_int_eq(CALL(MPI_Error_class, (int, int *))(code, &class), ABI_SUCCESS);
  return class;
}

uint32_t next_random(void) {
  static unsigned short state[3] = {1, 2, 3};
  return (uint32_t)jrand48(state);
}

int main(void) {
  TCase *tests = tcase_create("wrapper");
  tcase_set_timeout(tests, 60);
  add_value_tests(tests);
  add_binding_tests(tests);
  add_request_tests(tests);
  Suite *suite = suite_create("wrapper");
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_set_fork_status(runner, CK_FORK);
  srunner_run_all(runner, CK_NORMAL);
  const int failures = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
