/* Versions, timers, memory and names. Each string buffer has the header's size, then a guard page.
 */
#include "check.h"
#include "guarded.h"
#include <unistd.h>

static void check_phase(bool want_initialized, bool want_finalized) {
  int initialized = -1, finalized = -1, version = 0, subversion = -1, length = 0;
  char *library = guarded(MPI_MAX_LIBRARY_VERSION_STRING);
  OK(MPI_Initialized(&initialized));
  OK(MPI_Finalized(&finalized));
  CHECK(initialized == want_initialized && finalized == want_finalized);
  OK(MPI_Get_version(&version, &subversion));
  CHECK(version == MPI_VERSION && subversion == MPI_SUBVERSION);
  OK(MPI_Get_library_version(library, &length));
  CHECK_EQ(length, strlen(library));
  CHECK(vendor_is("mpi-trampoline"));
  CHECK(vendor_is("MPICH") || vendor_is("Open MPI") || vendor_is("MVAPICH") || vendor_is("Intel"));
}

static void services(void) {
  char *processor = guarded(MPI_MAX_PROCESSOR_NAME), *memory = NULL;
  int length;
  OK(MPI_Get_processor_name(processor, &length));
  CHECK(length > 0 && length == (int)strlen(processor));
  double before = MPI_Wtime();
  usleep(2000);
  CHECK(MPI_Wtime() > before);
  CHECK(MPI_Wtick() > 0 && MPI_Wtick() < 1);
  if (OK(MPI_Alloc_mem(100, MPI_INFO_NULL, &memory))) OK(MPI_Free_mem(memset(memory, 0, 100)));
  OK(MPI_Pcontrol(1, "more", 2.0));
}

/* A name may be cut to the vendor's limit, which is at least 63 characters. */
static void check_name(const char *got, int length, const char *set) {
  CHECK(length >= 63 && length < MPI_MAX_OBJECT_NAME);
  CHECK_EQ(strlen(got), length);
  CHECK(strncmp(got, set, length) == 0);
}

static void names(void) {
  char *name = guarded(MPI_MAX_OBJECT_NAME), long_name[MPI_MAX_OBJECT_NAME] = "";
  int length;
  void *base;
  MPI_Comm comm;
  MPI_Datatype type;
  MPI_Win win;
  OK(MPI_Comm_get_name(MPI_COMM_WORLD, name, &length));
  CHECK_STR(name, "MPI_COMM_WORLD");
  OK(MPI_Type_get_name(MPI_UINT16_T, name, &length));
  CHECK_STR(name, "MPI_UINT16_T");

  memset(long_name, 'n', MPI_MAX_OBJECT_NAME - 1);
  OK(MPI_Comm_dup(MPI_COMM_WORLD,
                  &comm)); /* Open MPI 5.0 overruns its heap in renaming MPI_COMM_WORLD */
  OK(MPI_Comm_set_name(comm, long_name));
  OK(MPI_Comm_get_name(comm, name, &length));
  check_name(name, length, long_name);
  OK(MPI_Comm_free(&comm));
  OK(MPI_Type_dup(MPI_INT, &type));
  OK(MPI_Type_set_name(type, long_name));
  OK(MPI_Type_get_name(type, name, &length));
  check_name(name, length, long_name);
  OK(MPI_Type_free(&type));
  OK(MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_set_name(win, long_name));
  OK(MPI_Win_get_name(win, name, &length));
  check_name(name, length, long_name);
  OK(MPI_Win_free(&win));
}

int main(int argc, char **argv) {
  check_phase(false, false);
  OK(MPI_Init(&argc, &argv));
  join_test();
  check_phase(true, false);
  services();
  names();
  check_mode();
  OK(MPI_Finalize());
  check_phase(!vendor_defect(is_mpich_3(), "MPI_Initialized is false after MPI_Finalize"), true);
  return verdict();
}
