/* How mpi4py finds out, at run time, which vendor it has and which datatypes are missing. */
#include "check.h"

/* It turns on its exceptions for a vendor only if the text starts with the vendor's own. */
static void library_version_starts_with_the_vendor(void) {
  char version[MPI_MAX_LIBRARY_VERSION_STRING];
  int length;
  OK(MPI_Get_library_version(version, &length));
  const char *const openings[] = {"MPICH Version:", "MVAPICH", "Open MPI v",
                                  "Intel(R) MPI Library"};
  int matches = 0;
  for (int i = 0; i < LENGTH(openings); i++) matches += strstr(version, openings[i]) == version;
  CHECK_EQ(matches, 1);
}

/* Version 4.0 asks for the name and version 4.1 for the size; both must tell the same. */
static void probe_datatype(MPI_Datatype type) {
  char name[MPI_MAX_OBJECT_NAME] = "";
  int length, size;
  OK(MPI_Type_get_name(type, name, &length));
  const bool missing = strcmp(name, "MPI_DATATYPE_NULL") == 0;
  FAILS(MPI_Type_size(type, &size), missing ? MPI_ERR_TYPE : MPI_SUCCESS);
}

int main(void) {
  start();
  library_version_starts_with_the_vendor();
  const MPI_Datatype optional[] = {MPI_REAL2,     MPI_REAL16,   MPI_COMPLEX4, MPI_COMPLEX32,
                                   MPI_INTEGER16, MPI_LOGICAL1, MPI_LOGICAL16};
  for (int i = 0; i < LENGTH(optional); i++) probe_datatype(optional[i]);
  return finish();
}
