/* In the direct mode MPI_Isend and MPI_Irecv call the vendor in its own types. No error comes back,
 * and a late-bound handle is the vendor's own. */
#include "translation.h"

#define PARAMETERS(Buffer, qualifier)                                                              \
  Buffer buffer, int count, foreign_datatype datatype, int peer, int tag, foreign_comm comm,       \
      foreign_request *qualifier request
#define ARGUMENTS buffer, count, datatype, peer, tag, comm, request

typedef int vendor_post(const void *buffer, int count, MPI_Datatype datatype, int peer, int tag,
                        MPI_Comm comm, void *request);

static COLD int search_and_store(foreign_request *request, uintptr_t handle) {
  *request = (foreign_request)(uintptr_t)integer_by_search(handle);
  return FOREIGN_SUCCESS;
}

ALWAYS_INLINE int store_request(foreign_request *request, uintptr_t handle, bool is_pointer) {
  uintptr_t word = -handle;
  if (IS_INT(request)) {
    word = is_pointer ? suggested_for_pointer(handle) : suggested_integer(handle);
    if (UNLIKELY(handle_in(region_origins_again, word) != handle))
      return search_and_store(request, handle);
  }
  *request = (foreign_request)word;
  return FOREIGN_SUCCESS;
}

/* Wildcards and MPI_PROC_NULL have other values below, so they take the usual way. Nothing stays in
 * a register across the call, so none needs saving. */
#define DEFINE_POST(Name, Buffer, family, Handle)                                                  \
  static int Name##_on_##family(PARAMETERS(Buffer, volatile)) {                                    \
    if (UNLIKELY((peer | tag) < 0 || !request)) return foreign_##Name(ARGUMENTS);                  \
    Handle handle;                                                                                 \
    vendor_##Name(buffer, count, datatype_to_abi(datatype), peer, tag, comm_to_abi(comm),          \
                  &handle);                                                                        \
    return store_request(request, handle, sizeof handle == sizeof(void *));                        \
  }

#define DEFINE_POSTS(Name, Buffer)                                                                 \
  static vendor_post *vendor_##Name;                                                               \
  DEFINE_POST(Name, Buffer, mpich, uint32_t)                                                       \
  DEFINE_POST(Name, Buffer, open_mpi, uintptr_t)                                                   \
  static __typeof__(foreign_##Name) *chosen_##Name = foreign_##Name;                               \
  static int enter_##Name(PARAMETERS(Buffer, const)) { return chosen_##Name(ARGUMENTS); }          \
  EXPORT(MPI_##Name, enter_##Name)
DEFINE_POSTS(Isend, const void *);
DEFINE_POSTS(Irecv, void *);

/* There is no such mode while several threads call MPI, so none reads what this writes. */
void choose_posts(const struct mpt_direct *mode) {
  const bool mpich = mode && mode->isend && strcmp(mode->family, "mpich") == 0;
  const bool open_mpi = mode && mode->isend && strcmp(mode->family, "openmpi") == 0;
  if (mpich || open_mpi) {
    vendor_Isend = (vendor_post *)mode->isend;
    vendor_Irecv = (vendor_post *)mode->irecv;
  }
  chosen_Isend = mpich ? Isend_on_mpich : open_mpi ? Isend_on_open_mpi : foreign_Isend;
  chosen_Irecv = mpich ? Irecv_on_mpich : open_mpi ? Irecv_on_open_mpi : foreign_Irecv;
}
