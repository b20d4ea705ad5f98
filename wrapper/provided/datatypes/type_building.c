#include "type_building.h"

enum { CHUNK = COUNT_LIMIT / 2 + 1 };

MPI_Count extent_of(struct call *call, MPI_Datatype type) {
  MPI_Count lb, extent = 0;
  ATTEMPT(call, mpi.Type_get_extent_x(type, &lb, &extent));
  return extent;
}

MPI_Count checked_product(struct call *call, MPI_Count a, MPI_Count b) {
  MPI_Count result;
  if (!__builtin_mul_overflow(a, b, &result)) return result;
  call_fail(call, ABI_ERR_COUNT, "the data would span more bytes than an MPI_Count holds");
  return 0;
}

void discard_type(MPI_Datatype type) {
  if (type != MPI_DATATYPE_NULL) mpi.Type_free(&type);
}

MPI_Datatype joined_type(struct call *call, MPI_Datatype first, MPI_Count first_displacement,
                         MPI_Datatype second, MPI_Count second_displacement) {
  MPI_Count sizes[2] = {0, 0};
  ATTEMPT(call, mpi.Type_size_x(first, &sizes[0]));
  ATTEMPT(call, mpi.Type_size_x(second, &sizes[1]));
  /* Some vendors let an empty member move the bounds. */
  int skipped = sizes[0] == 0, count = sizes[0] != 0 && sizes[1] != 0 ? 2 : 1;
  const int lengths[] = {1, 1};
  const MPI_Aint displacements[] = {first_displacement, second_displacement};
  const MPI_Datatype members[] = {first, second};
  MPI_Datatype result = MPI_DATATYPE_NULL;
  ATTEMPT(call, mpi.Type_create_struct(count, lengths, displacements + skipped, members + skipped,
                                       &result));
  return result;
}

MPI_Datatype with_bounds(struct call *call, MPI_Datatype type, MPI_Count lb, MPI_Count extent) {
  MPI_Datatype result = MPI_DATATYPE_NULL;
  ATTEMPT(call, mpi.Type_create_resized(type, lb, extent, &result));
  discard_type(type);
  return result;
}

MPI_Datatype repeated_type(struct call *call, MPI_Count count, MPI_Count stride,
                           MPI_Datatype element) {
  MPI_Datatype result = MPI_DATATYPE_NULL;
  MPI_Count size = 0;
  if (count < 0) call_fail(call, ABI_ERR_COUNT, "a count is negative");
  ATTEMPT(call, mpi.Type_size_x(element, &size));
  checked_product(call, count, size);
  checked_product(call, count, stride);
  if (call->error) return result;

  if (count <= COUNT_LIMIT) {
    if (stride == extent_of(call, element))
      ATTEMPT(call, mpi.Type_contiguous((int)count, element, &result));
    else
      ATTEMPT(call, mpi.Type_create_hvector((int)count, 1, stride, element, &result));
    return result;
  }

  MPI_Count left_over = count % CHUNK;
  MPI_Datatype chunk = repeated_type(call, CHUNK, stride, element);
  MPI_Datatype chunks = repeated_type(call, count / CHUNK, stride * CHUNK, chunk);
  discard_type(chunk);
  if (left_over == 0) return chunks;
  MPI_Datatype rest = repeated_type(call, left_over, stride, element);
  result = joined_type(call, chunks, 0, rest, (count - left_over) * stride);
  discard_type(chunks);
  discard_type(rest);
  return result;
}

MPI_Datatype contiguous_type(struct call *call, MPI_Count count, MPI_Datatype element) {
  MPI_Count lb = 0, extent = 0;
  ATTEMPT(call, mpi.Type_get_extent_x(element, &lb, &extent));
  MPI_Datatype result = repeated_type(call, count, extent, element);
  /* A struct may have been padded. Set bounds only then: they would stick in enclosing types. */
  if (!call->error && count > COUNT_LIMIT && extent >= 0 &&
      extent_of(call, result) != count * extent)
    return with_bounds(call, result, lb, count * extent);
  return result;
}
