#include "convert.h"

#include <stdio.h>

int CONVERTED(Get_version)(int *version, int *subversion) {
  if (!version || !subversion) return refuse_null("MPI_Get_version");
  *version = ABI_VERSION;
  *subversion = ABI_SUBVERSION;
  return ABI_SUCCESS;
}

/* With the vendor's own handles, the process does not have the standard ABI. */
int CONVERTED(Abi_get_version)(int *major, int *minor) {
  if (!major || !minor) return refuse_null("MPI_Abi_get_version");
  *major = CONSTANT_HANDLES ? ABI_ABI_VERSION : -1;
  *minor = CONSTANT_HANDLES ? ABI_ABI_SUBVERSION : -1;
  return ABI_SUCCESS;
}

/* The vendor comes first, because mpi4py and others recognise it by the start of the text. */
int CONVERTED(Get_library_version)(char *version, int *length) {
  if (!version || !length) return refuse_null("MPI_Get_library_version");
  enum { ROOM_FOR_OUR_LINE = 128 };
  char theirs[MPI_MAX_LIBRARY_VERSION_STRING + 1] = "";
  const int code = AWAKE(Get_library_version)(theirs, length);
  if (code != MPI_SUCCESS) return code_without_object(code);
  int used = (int)strnlen(theirs, ABI_MAX_LIBRARY_VERSION_STRING - ROOM_FOR_OUR_LINE);
  while (used > 0 && theirs[used - 1] == '\n') used--;
  *length = snprintf(version, ABI_MAX_LIBRARY_VERSION_STRING, "%.*s\n%.64s, %s handles", used,
                     theirs, trampoline_host.version, CONSTANT_HANDLES ? "constant" : "late-bound");
  return ABI_SUCCESS;
}
