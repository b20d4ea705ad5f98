/* What a library older than MPI 4.1 can do of that version's buffer functions. */
#include "provided.h"

static struct functions below;

/* The vendor would take the sentinel for an address. */
static int refuse_automatic(const char *function) {
  return raise_error(ON_NOTHING(function), ABI_ERR_UNSUPPORTED_OPERATION,
                     "this MPI has no MPI_BUFFER_AUTOMATIC; attach a buffer of your own");
}

static int attach(void *buffer, int size) {
  if (buffer == MPI_BUFFER_AUTOMATIC) return refuse_automatic("MPI_Buffer_attach");
  return below.Buffer_attach(buffer, size);
}

static int attach_large(void *buffer, MPI_Count size) {
  if (buffer == MPI_BUFFER_AUTOMATIC) return refuse_automatic("MPI_Buffer_attach_c");
  return below.Buffer_attach_c(buffer, size);
}

/* Detaching waits until the buffered messages have left. */
static int flush(void) {
  void *buffer = NULL;
  MPI_Count size = 0;
  int code = mpi.Buffer_detach_c(&buffer, &size);
  return code == MPI_SUCCESS && size > 0 ? mpi.Buffer_attach_c(buffer, size) : code;
}

void provide_bsend_buffers(void) {
  if (mpi.Buffer_flush) return;
  AMEND(Buffer_attach, attach);
  AMEND(Buffer_attach_c, attach_large);
  PROVIDE(Buffer_flush, flush);
}
