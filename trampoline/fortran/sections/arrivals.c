/* A blocking receive of items without holes. Its status tells how much has arrived, so nothing
 * needs to be copied in or compared, which would make a halo exchange half as slow again. */
#include "arrivals.h"

struct arrival {
  struct layout layout;
  MPI_Aint capacity;
  MPI_Status status; /* in case the program ignores it */
  max_align_t bytes[];
};

void receive_beside_section(struct call *call, const struct layout *layout, struct buffer *buffer,
                            MPI_Aint length) {
  struct arrival *arrival = call_add_block(call, sizeof *arrival + (size_t)length, NULL);
  if (!arrival) return;
  arrival->layout = *layout;
  arrival->capacity = length;
  arrival->status = (MPI_Status){0};
  buffer->address = arrival->bytes;
  buffer->arrival = arrival;
}

MPI_Status *arrival_status(struct arrival *arrival, MPI_Status *status) {
  return status == MPI_STATUS_IGNORE ? &arrival->status : status;
}

void deliver_arrival(struct arrival *arrival, int code, MPI_Status *status) {
  int class = code;
  if (code != MPI_SUCCESS) PMPI_Error_class(code, &class);
  if (class != MPI_SUCCESS && class != MPI_ERR_TRUNCATE) return;
  MPI_Count length = 0;
  PMPI_Get_elements_x(status, MPI_BYTE, &length);
  scatter_bytes(&arrival->layout, 0, length < arrival->capacity ? length : arrival->capacity,
                (char *)arrival->bytes);
}
